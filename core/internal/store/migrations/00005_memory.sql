-- What was delivered, for `aiflow search`. An id is its time in microseconds, so the index
-- is in order of time and can bound it. terms are words, parted by single spaces.
CREATE TABLE memories (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL UNIQUE,
    run_id  TEXT NOT NULL,
    flow    TEXT NOT NULL,
    title   TEXT NOT NULL,
    url     TEXT NOT NULL,
    source  TEXT NOT NULL,
    summary TEXT NOT NULL,
    terms   TEXT NOT NULL
);
