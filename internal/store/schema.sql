-- What the crawl collected. A URL with no row in responses has not been requested.

CREATE TABLE crawl (
	name     TEXT NOT NULL,
	start    TEXT NOT NULL, -- the first URL requested
	entry    TEXT NOT NULL, -- where its redirects led
	settings TEXT NOT NULL, -- JSON, without secrets
	started  INTEGER NOT NULL, -- Unix milliseconds
	seconds  REAL NOT NULL DEFAULT 0, -- spent crawling, over all runs
	pages    INTEGER NOT NULL DEFAULT 0, -- requested so far
	ending   TEXT NOT NULL DEFAULT '', -- why it stopped; empty while it runs or if it was killed
	note     TEXT NOT NULL DEFAULT '',
	analysis TEXT NOT NULL DEFAULT '' -- the version and thresholds that filled the derived tables; empty when they are stale
);

CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL);

CREATE TABLE responses (
	id           INTEGER PRIMARY KEY,
	use          INTEGER NOT NULL,
	status       INTEGER,
	failure      TEXT,
	detail       TEXT,
	flags        INTEGER NOT NULL,
	content_type TEXT,
	redirect     INTEGER, -- urls.id
	cookies      INTEGER NOT NULL, -- the redirect hands cookies to its target
	bytes        INTEGER,
	transferred  INTEGER,
	ttfb_us      INTEGER,
	load_us      INTEGER,
	at           INTEGER NOT NULL, -- Unix milliseconds
	title        TEXT,
	description  TEXT,
	h1           TEXT,
	lang         TEXT,
	canonical    TEXT,
	words        INTEGER, -- null unless it was read as HTML
	text_hash    INTEGER
);

-- The two bulky tables grow at their end, in the order of the answers. Keyed by id, each commit would rewrite
-- pages all over them.

CREATE TABLE details (
	id                  INTEGER NOT NULL UNIQUE,
	protocol            TEXT NOT NULL,
	certificate_expires INTEGER, -- Unix seconds
	header              TEXT NOT NULL, -- as on the wire
	facts               TEXT NOT NULL, -- JSON, without the headings
	headings            TEXT NOT NULL, -- a line each: the level's digit, then the text
	ids                 BLOB, -- this and the next two are S2 blocks
	text                BLOB,
	html                BLOB
);

CREATE TABLE outlinks (id INTEGER NOT NULL UNIQUE, links BLOB NOT NULL);
CREATE TABLE phrases (id INTEGER PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE robots_files (
	origin  TEXT PRIMARY KEY,
	status  INTEGER NOT NULL,
	failure TEXT NOT NULL,
	detail  TEXT NOT NULL,
	body    BLOB,
	at      INTEGER NOT NULL
);

CREATE TABLE sitemap_files (
	id       INTEGER PRIMARY KEY,
	url      TEXT NOT NULL,
	source   TEXT NOT NULL,
	parent   INTEGER NOT NULL, -- the index that names it, or 0
	line     INTEGER NOT NULL, -- in that index or robots.txt
	state    TEXT NOT NULL,
	reason   TEXT NOT NULL,
	detail   TEXT NOT NULL,
	status   INTEGER NOT NULL,
	final    TEXT NOT NULL,
	format   TEXT NOT NULL,
	is_index INTEGER NOT NULL,
	bytes    INTEGER NOT NULL,
	entries  INTEGER NOT NULL,
	problems TEXT NOT NULL -- JSON
);

-- A file's entries commit together with its row.
CREATE TABLE listings (
	sitemap    INTEGER NOT NULL,
	line       INTEGER NOT NULL,
	id         INTEGER NOT NULL, -- urls.id; 0 for a URL of another site
	written    TEXT, -- the listed URL, unless it is that of id
	lastmod    TEXT,
	alternates TEXT -- JSON
);

CREATE TABLE probes (
	kind      TEXT NOT NULL,
	url       TEXT NOT NULL,
	status    INTEGER NOT NULL,
	failure   TEXT NOT NULL,
	location  TEXT NOT NULL,
	title     TEXT NOT NULL,
	text_hash INTEGER NOT NULL,
	flags     INTEGER NOT NULL,
	PRIMARY KEY (kind, url)
);

CREATE TABLE pace_samples (
	seconds     REAL NOT NULL,
	at          INTEGER NOT NULL,
	parallel    INTEGER NOT NULL,
	rate        REAL NOT NULL,
	response_us INTEGER,
	state       TEXT NOT NULL
);

-- What the analysis derived. It can be made again from the tables above.

CREATE TABLE nodes (
	id                INTEGER PRIMARY KEY,
	kind              TEXT NOT NULL,
	state             TEXT NOT NULL,
	reason            TEXT,
	detail            TEXT,
	level             INTEGER,
	parent            INTEGER,
	via               INTEGER NOT NULL,
	directories       INTEGER NOT NULL,
	indexable         INTEGER,
	flags             INTEGER NOT NULL,
	inlinks           INTEGER NOT NULL,
	unique_inlinks    INTEGER NOT NULL,
	referrers         INTEGER NOT NULL,
	outlinks_internal INTEGER,
	outlinks_external INTEGER,
	link_score        REAL,
	final             INTEGER, -- where its redirects end; null in a loop
	hops              INTEGER,
	sources           BLOB -- the URLs that refer to it, as differences between rising ids
);

CREATE TABLE traps (
	label   TEXT PRIMARY KEY,
	detail  TEXT NOT NULL,
	began   INTEGER NOT NULL,
	example INTEGER NOT NULL,
	skipped INTEGER NOT NULL
);

CREATE TABLE check_results (
	check_id  TEXT PRIMARY KEY,
	severity  TEXT NOT NULL,
	judged    INTEGER NOT NULL, -- the URLs it applied to
	skipped   TEXT NOT NULL, -- why it could not run; empty if it did
	first_row INTEGER NOT NULL, -- its finding_rows follow each other, which spares them an index
	last_row  INTEGER NOT NULL,
	found     BLOB -- the ids of its findings again, as varints, to weigh them without reading each
);

CREATE TABLE finding_rows (
	check_id  TEXT NOT NULL,
	id        INTEGER NOT NULL, -- urls.id; 0 for a URL that no link leads to, such as a probe's
	other_url TEXT, -- that URL
	evidence  TEXT NOT NULL,
	cluster   INTEGER, -- urls.id of the first of the pages that have the same
	unchecked INTEGER NOT NULL -- no finding: the check could not judge this URL
);
