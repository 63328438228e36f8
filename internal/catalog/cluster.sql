-- The tables that only a cluster has. Whatever expires does so by the database's clock, so that no machine's own matters.

CREATE TABLE cluster (
  id     TEXT NOT NULL,   -- its storage holds the same
  marked BOOLEAN NOT NULL -- once it does
);
INSERT INTO cluster VALUES (left(md5(random()::text || clock_timestamp()::text), 16), FALSE);

-- A server or a worker, for as long as it renews its lease without a break.
CREATE TABLE machines (
  id      TEXT PRIMARY KEY,
  number  BIGINT GENERATED ALWAYS AS IDENTITY,
  role    TEXT NOT NULL,
  name    TEXT NOT NULL,
  labels  TEXT NOT NULL, -- with spaces between
  crawls  BIGINT NOT NULL,
  version TEXT NOT NULL,
  key     TEXT NOT NULL, -- a fingerprint of its key for secrets, or empty
  joined  BIGINT NOT NULL,
  expires TIMESTAMPTZ NOT NULL
);

-- What it takes to give a run to a worker. The owner of a running run is the id of its machine.
CREATE TABLE placements (
  run    BIGINT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  job    BIGINT NOT NULL, -- River's; any other job for this run is void
  labels TEXT NOT NULL,
  sites  TEXT NOT NULL,
  worker TEXT NOT NULL,   -- the name of the last one that took it
  losses BIGINT NOT NULL  -- of workers, since the crawl last grew
);

CREATE UNLOGGED TABLE progress (
  run    BIGINT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  report TEXT NOT NULL -- JSON
);

-- A crawl's last saved state, and what servers change about it without uploading its file again.
CREATE TABLE snapshots (
  crawl    TEXT PRIMARY KEY REFERENCES crawls ON DELETE CASCADE,
  revision BIGINT NOT NULL, -- rises with each new file or settings
  settings TEXT NOT NULL,   -- they stand in for those in the file
  pages    BIGINT NOT NULL,
  logs     TEXT NOT NULL    -- JSON, or empty
);

-- Every file in the storage, from before its upload until after its deletion. One without a crawl is rubbish once its
-- hold is over.
CREATE TABLE files (
  key    TEXT PRIMARY KEY,
  crawl  TEXT REFERENCES crawls ON DELETE SET NULL,
  name   TEXT NOT NULL,
  bytes  BIGINT NOT NULL,
  digest TEXT NOT NULL,
  held   TIMESTAMPTZ NOT NULL,
  holder TEXT NOT NULL, -- the machine with whose lease the hold ends too, or empty
  UNIQUE (crawl, name)
);
