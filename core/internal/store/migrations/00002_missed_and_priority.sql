-- Pruning empties a run's report, which was all that said that it had missed its gate.
ALTER TABLE runs ADD COLUMN missed BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE runs SET missed = TRUE WHERE status = 'done' AND report LIKE '%"missed":true}';

ALTER TABLE outbox ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
