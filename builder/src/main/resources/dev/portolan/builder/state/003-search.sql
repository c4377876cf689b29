-- Days are written YYYY-MM-DD, and times are epoch milliseconds.

-- The days for which an engine's searches are held: one day if fetched, or the whole span of an imported table.
CREATE TABLE search_periods (
  id        INTEGER PRIMARY KEY,
  engine    TEXT NOT NULL,
  facet     TEXT NOT NULL,
  first_day TEXT NOT NULL,
  last_day  TEXT NOT NULL,
  UNIQUE (engine, facet, first_day, last_day)
);

-- The name is a query, a page's address, or empty for the whole site. Positions are summed over "ranked" impressions.
CREATE TABLE search_figures (
  period       INTEGER NOT NULL REFERENCES search_periods ON DELETE CASCADE,
  name         TEXT NOT NULL,
  impressions  INTEGER NOT NULL,
  clicks       INTEGER NOT NULL,
  ranked       INTEGER NOT NULL,
  position_sum REAL NOT NULL,
  PRIMARY KEY (period, name)
) WITHOUT ROWID;

-- What shows an engine that the site is the user's. Every build publishes these again.
CREATE TABLE proofs (
  engine TEXT NOT NULL,
  token  TEXT NOT NULL,
  PRIMARY KEY (engine, token)
) WITHOUT ROWID;

-- The files that an upload command has copied. The command may hold a password, so only its digest is kept.
CREATE TABLE uploads (
  name     TEXT PRIMARY KEY,
  command  TEXT NOT NULL,
  checksum TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE submissions (
  id      INTEGER PRIMARY KEY,
  engine  TEXT NOT NULL,
  at      INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  urls    INTEGER NOT NULL,
  message TEXT NOT NULL
);
