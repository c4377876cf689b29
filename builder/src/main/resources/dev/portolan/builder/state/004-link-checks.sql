-- The builds that found no Sitemap line in the public site's robots.txt.
CREATE TABLE robots_without_sitemap (
    build INTEGER PRIMARY KEY REFERENCES builds ON DELETE CASCADE
);

-- The last check of files, fragments and outside links: one row. It belongs to the build that follows after_build.
CREATE TABLE link_check (
    after_build INTEGER NOT NULL,
    checked_at  INTEGER NOT NULL,
    internal    INTEGER NOT NULL,
    external    INTEGER NOT NULL,
    checked     INTEGER NOT NULL
);

-- What that check found wrong, or could not judge. An address ends in its fragment if that is what is missing.
CREATE TABLE link_faults (
    address TEXT PRIMARY KEY,
    status  INTEGER NOT NULL,
    problem TEXT NOT NULL,
    broken  INTEGER NOT NULL
) WITHOUT ROWID;
