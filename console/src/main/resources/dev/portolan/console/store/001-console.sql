-- Times are milliseconds since 1970, and 0 means never. No id is ever used twice, as folders are named for them.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE users (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  email TEXT NOT NULL UNIQUE,
  password_hash TEXT NOT NULL,
  admin INTEGER NOT NULL
);

-- Sessions, API tokens and one-time links. Only a secret's digest is kept.
CREATE TABLE passes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  digest TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  user_id INTEGER REFERENCES users ON DELETE CASCADE,
  name TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
);

CREATE TABLE sites (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  url TEXT NOT NULL,
  token TEXT NOT NULL,
  public_id TEXT NOT NULL UNIQUE,
  settings TEXT NOT NULL DEFAULT '{}',
  proved_at INTEGER NOT NULL DEFAULT 0,
  checked_at INTEGER NOT NULL DEFAULT 0,
  proof_detail TEXT NOT NULL DEFAULT '',
  hosted INTEGER NOT NULL DEFAULT 0,
  line_live INTEGER NOT NULL DEFAULT 0,
  UNIQUE (user_id, url)
);

CREATE TABLE connections (
  site_id INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE,
  engine TEXT NOT NULL,
  secret TEXT NOT NULL,
  label TEXT NOT NULL,
  PRIMARY KEY (site_id, engine)
);

CREATE TABLE sitemaps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  site_id INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE,
  url TEXT NOT NULL,
  UNIQUE (site_id, url)
);

CREATE TABLE jobs (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  user_id INTEGER REFERENCES users ON DELETE CASCADE,
  site_id INTEGER REFERENCES sites ON DELETE CASCADE,
  kind TEXT NOT NULL,
  argument TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'QUEUED',
  kills INTEGER NOT NULL DEFAULT 0,
  message TEXT NOT NULL DEFAULT '',
  result TEXT NOT NULL DEFAULT '{}'
);
CREATE INDEX jobs_of_site ON jobs (site_id, kind, argument);
CREATE INDEX jobs_by_state ON jobs (state);
