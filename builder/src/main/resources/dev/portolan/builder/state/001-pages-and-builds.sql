-- Times are epoch milliseconds. Blobs are written by PageStore and PageCodec.

-- A crawled origin or a scanned folder, and its latest run.
CREATE TABLE origins (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL UNIQUE,
  crawled    TEXT,
  published  TEXT,
  aliases    TEXT,
  settings   TEXT,
  run        INTEGER NOT NULL DEFAULT 0,
  started_at INTEGER,
  used_at    INTEGER,
  finished   INTEGER NOT NULL DEFAULT 1
);

-- Rewritten by every crawl, so the large values stand in tables of their own.
CREATE TABLE pages (
  id         INTEGER PRIMARY KEY,
  origin     INTEGER NOT NULL REFERENCES origins ON DELETE CASCADE,
  path       TEXT NOT NULL,
  run        INTEGER NOT NULL,
  checked_at INTEGER NOT NULL,
  answer     BLOB NOT NULL,
  UNIQUE (origin, path)
);

CREATE TABLE page_facts (
  page   INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
  reader INTEGER NOT NULL,
  facts  BLOB NOT NULL
);

CREATE TABLE page_details (
  page    INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
  details BLOB NOT NULL
);

-- An update carries the last verdicts over, and asks none of the site's sources.
CREATE TABLE builds (
  id             INTEGER PRIMARY KEY,
  started_at     INTEGER NOT NULL,
  base_url       TEXT NOT NULL,
  sitemap_url    TEXT NOT NULL,
  out_folder     TEXT NOT NULL,
  published      INTEGER NOT NULL,
  allowed_shrink INTEGER NOT NULL,
  listed         INTEGER NOT NULL,
  added          INTEGER NOT NULL,
  changed        INTEGER NOT NULL,
  removed        INTEGER NOT NULL,
  faded          INTEGER NOT NULL,
  -- With that of all builds published into the folder before, of which some are no longer on record.
  faded_so_far   INTEGER NOT NULL,
  is_update      INTEGER NOT NULL
);

CREATE TABLE build_skips (
  build  INTEGER NOT NULL REFERENCES builds ON DELETE CASCADE,
  reason TEXT NOT NULL,
  count  INTEGER NOT NULL,
  PRIMARY KEY (build, reason)
);

CREATE TABLE build_files (
  build    INTEGER NOT NULL REFERENCES builds ON DELETE CASCADE,
  name     TEXT NOT NULL,
  bytes    INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  changed  INTEGER NOT NULL,
  PRIMARY KEY (build, name)
);
