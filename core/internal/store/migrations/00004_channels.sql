-- An address is a channel's name and ids that are text, and empty for none. Earlier formats knew only Telegram.

ALTER TABLE runs ADD COLUMN channel TEXT NOT NULL DEFAULT '';
ALTER TABLE runs RENAME COLUMN chat_id TO old_chat_id;
ALTER TABLE runs ADD COLUMN chat_id TEXT NOT NULL DEFAULT '';
ALTER TABLE runs RENAME COLUMN thread_id TO old_thread_id;
ALTER TABLE runs ADD COLUMN thread_id TEXT NOT NULL DEFAULT '';
ALTER TABLE runs RENAME COLUMN reply_to TO old_reply_to;
ALTER TABLE runs ADD COLUMN reply_to TEXT NOT NULL DEFAULT '';
ALTER TABLE runs RENAME COLUMN status_message TO old_status_message;
ALTER TABLE runs ADD COLUMN status_message TEXT NOT NULL DEFAULT '';
UPDATE runs SET channel = 'telegram', chat_id = old_chat_id || '',
    thread_id = coalesce(nullif(old_thread_id, 0) || '', ''),
    reply_to = coalesce(nullif(old_reply_to, 0) || '', ''),
    status_message = coalesce(nullif(old_status_message, 0) || '', '')
WHERE old_chat_id <> 0;
ALTER TABLE runs DROP COLUMN old_chat_id;
ALTER TABLE runs DROP COLUMN old_thread_id;
ALTER TABLE runs DROP COLUMN old_reply_to;
ALTER TABLE runs DROP COLUMN old_status_message;

ALTER TABLE schedules ADD COLUMN channel TEXT NOT NULL DEFAULT '';
ALTER TABLE schedules RENAME COLUMN chat_id TO old_chat_id;
ALTER TABLE schedules ADD COLUMN chat_id TEXT NOT NULL DEFAULT '';
ALTER TABLE schedules RENAME COLUMN thread_id TO old_thread_id;
ALTER TABLE schedules ADD COLUMN thread_id TEXT NOT NULL DEFAULT '';
UPDATE schedules SET channel = 'telegram', chat_id = old_chat_id || '',
    thread_id = coalesce(nullif(old_thread_id, 0) || '', '')
WHERE old_chat_id <> 0;
ALTER TABLE schedules DROP COLUMN old_chat_id;
ALTER TABLE schedules DROP COLUMN old_thread_id;

DROP INDEX outbox_unsent;
DROP INDEX outbox_by_message;
ALTER TABLE outbox ADD COLUMN channel TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox RENAME COLUMN chat_id TO old_chat_id;
ALTER TABLE outbox ADD COLUMN chat_id TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox RENAME COLUMN thread_id TO old_thread_id;
ALTER TABLE outbox ADD COLUMN thread_id TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox RENAME COLUMN reply_to TO old_reply_to;
ALTER TABLE outbox ADD COLUMN reply_to TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox RENAME COLUMN message_id TO old_message_id;
ALTER TABLE outbox ADD COLUMN message_id TEXT NOT NULL DEFAULT '';
UPDATE outbox SET channel = 'telegram', chat_id = old_chat_id || '',
    thread_id = coalesce(nullif(old_thread_id, 0) || '', ''),
    reply_to = coalesce(nullif(old_reply_to, 0) || '', ''),
    message_id = coalesce(nullif(old_message_id, 0) || '', '')
WHERE old_chat_id <> 0;
ALTER TABLE outbox DROP COLUMN old_chat_id;
ALTER TABLE outbox DROP COLUMN old_thread_id;
ALTER TABLE outbox DROP COLUMN old_reply_to;
ALTER TABLE outbox DROP COLUMN old_message_id;
CREATE INDEX outbox_unsent ON outbox (status, chat_id, id) WHERE status <> 'sent';
CREATE INDEX outbox_by_message ON outbox (chat_id, message_id);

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
