-- Days are epoch days in UTC. Paths include any query that may be kept. No table holds an address or a user agent.

-- The site's own random key for the hashes below.
CREATE TABLE visit_key (
  key BLOB NOT NULL
);

-- Hits by day, agent and status, 32 days to a row; written by DailyHits. The empty path stands for all withheld ones.
CREATE TABLE daily_hits (
  path   TEXT NOT NULL,
  period INTEGER NOT NULL,
  counts BLOB NOT NULL,
  PRIMARY KEY (path, period)
) WITHOUT ROWID;

-- "weight" is the page's visits, faded to its last day. "waiting" holds its visitors' keyed hashes, and is null once
-- the page has had enough of them.
CREATE TABLE visited_pages (
  path     TEXT PRIMARY KEY,
  visitors INTEGER NOT NULL,
  weight   REAL NOT NULL,
  last_day INTEGER NOT NULL,
  waiting  BLOB
) WITHOUT ROWID;

-- A short mark for each log line that was counted, by epoch hour; written by CountedLines.
CREATE TABLE counted_lines (
  hour  INTEGER PRIMARY KEY,
  marks BLOB NOT NULL
);
