-- Pruning empties a run's report, which was all that said that it had missed its gate.
ALTER TABLE runs ADD COLUMN missed BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE runs SET missed = TRUE WHERE status = 'done' AND report LIKE '%"missed":true}';

ALTER TABLE outbox ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;

-- A step whose value later runs need exactly, so that it is not masked when its run is done.
ALTER TABLE steps ADD COLUMN kept BOOLEAN NOT NULL DEFAULT FALSE;
