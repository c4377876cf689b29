-- A beacon's database holds the tables of 002-visits.sql and these. No table holds an address or a user agent.

-- "due" is the epoch second from which the page may be fetched; "tries" counts the fetches since it was last listed.
CREATE TABLE beacon_pages (
  path   TEXT PRIMARY KEY,
  listed INTEGER NOT NULL DEFAULT 0,
  due    INTEGER NOT NULL DEFAULT 0,
  tries  INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- Hits by epoch day and by what became of them. "last" is the epoch second of the newest.
CREATE TABLE beacon_hits (
  day     INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  hits    INTEGER NOT NULL,
  last    INTEGER NOT NULL,
  PRIMARY KEY (day, outcome)
) WITHOUT ROWID;

-- Hits are saved several times a second, and no save may read a whole table.
CREATE INDEX visited_by_day ON visited_pages (last_day);
CREATE INDEX waiting_by_day ON visited_pages (last_day) WHERE waiting IS NOT NULL;
CREATE INDEX waiting_by_visitors ON visited_pages (visitors) WHERE waiting IS NOT NULL;

-- Nor may the schedule or the beacon's page.
CREATE INDEX beacon_by_due ON beacon_pages (listed, due);
CREATE INDEX visited_by_weight ON visited_pages (weight DESC);

CREATE TRIGGER forget_page AFTER DELETE ON visited_pages BEGIN
  DELETE FROM beacon_pages WHERE path = old.path;
  DELETE FROM daily_hits WHERE path = old.path;
END;
