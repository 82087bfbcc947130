-- A run keeps the rights of whoever started it.
UPDATE runs SET options = '{"remote":true,' || substr(options, 2)
WHERE NOT pruned AND options LIKE '{"%' AND (origin IN ('chat', 'button', 'http') OR schedule IN (SELECT name FROM schedules WHERE from_chat));
