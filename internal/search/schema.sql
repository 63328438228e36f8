-- One row: Info as JSON.
CREATE TABLE info (json TEXT NOT NULL);

CREATE TABLE documents (
	number      INTEGER PRIMARY KEY,
	url         TEXT NOT NULL,
	title       TEXT NOT NULL,
	description TEXT NOT NULL,
	lang        TEXT NOT NULL,
	snippet     INTEGER NOT NULL, -- its width
	text        BLOB NOT NULL -- an S2 block
);

-- Where each folded word stands, by document number. It answers phrases, and so all text without spaces.
CREATE VIRTUAL TABLE positions USING fts5 (
	title, description, text,
	content = '', columnsize = 0, tokenize = "ascii tokenchars '_+#'"
);

-- What each word and name weighs in each document. FTS5's own bm25() knows one length for a whole document, so a
-- long page loses even for the word in its title, and it is too slow for a word that most pages have.
CREATE TABLE postings (id INTEGER PRIMARY KEY, list BLOB NOT NULL);

CREATE TABLE words (
	key      TEXT PRIMARY KEY, -- folded
	shown    TEXT NOT NULL, -- empty for what is only a part or a compound of words
	pages    INTEGER NOT NULL,
	stems    TEXT NOT NULL, -- separated by spaces
	postings INTEGER NOT NULL
) WITHOUT ROWID;

-- One row: a line of key, shown and pages for each word that may be suggested. It is read many times faster than
-- the rows of words, which matters to a process that answers one query.
CREATE TABLE spellings (list TEXT NOT NULL);

CREATE TABLE names (key TEXT PRIMARY KEY, postings INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE stems (key TEXT PRIMARY KEY, words TEXT NOT NULL, compounds TEXT NOT NULL) WITHOUT ROWID;
