-- Each view's blocks as JSON, without their tables' rows.
CREATE TABLE views (id TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE tables (id TEXT PRIMARY KEY, json TEXT NOT NULL);

-- Rows, some hundred at a time: one line each of what a search looks through, and apart from that their values.
CREATE TABLE texts (table_id TEXT NOT NULL, chunk INTEGER NOT NULL, lines BLOB NOT NULL, PRIMARY KEY (table_id, chunk));
CREATE TABLE cells (table_id TEXT NOT NULL, chunk INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (table_id, chunk));
