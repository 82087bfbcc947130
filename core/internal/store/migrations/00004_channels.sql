-- An address is a channel's name and ids that are text, and empty for none. Earlier formats knew only
-- Telegram. Each database changes the columns of runs, schedules and the outbox in its own way.

-- Chats whose id has changed.
CREATE TABLE chat_moves (
    channel TEXT NOT NULL,
    old_id  TEXT NOT NULL,
    new_id  TEXT NOT NULL,
    PRIMARY KEY (channel, old_id)
);
INSERT INTO chat_moves SELECT 'telegram', old_id || '', new_id || '' FROM moved_chats;
DROP TABLE moved_chats;

-- The events that a bot has handled.
CREATE TABLE received (
    account     TEXT NOT NULL,
    event_id    TEXT NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (account, event_id)
);
INSERT INTO received SELECT bot, update_id || '', received_at FROM inbox;
DROP TABLE inbox;

-- A run keeps the rights of whoever started it.
UPDATE runs SET options = '{"remote":true,' || substr(options, 2)
WHERE NOT pruned AND options LIKE '{"%' AND (origin IN ('chat', 'button', 'http') OR schedule IN (SELECT name FROM schedules WHERE from_chat));
