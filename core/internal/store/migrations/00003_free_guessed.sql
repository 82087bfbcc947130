-- The tokens of free models, which the default token caps do not count.
ALTER TABLE calls ADD COLUMN free_tokens BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN free_tokens BIGINT NOT NULL DEFAULT 0;
ALTER TABLE spend ADD COLUMN free_tokens BIGINT NOT NULL DEFAULT 0;

-- The calls whose cost rests on a guessed price.
ALTER TABLE calls ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;
