-- Format 2. `sources` holds what was told; every other table is read from it, and can be rebuilt.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT UNIQUE,
    text TEXT NOT NULL,
    layout TEXT NOT NULL,  -- how the text is read: text, lines, markdown, ...
    thread INTEGER,  -- shared by unnamed texts that continue one another
    record_of TEXT,  -- the name of the JSON Lines or CSV text that it is a record of
    date TEXT  -- when it was written, in ISO 8601
);
CREATE INDEX sources_by_thread ON sources (thread) WHERE thread IS NOT NULL;
CREATE INDEX sources_by_record_of ON sources (record_of) WHERE record_of IS NOT NULL;

-- The ids of a source's sentences lie in one block (`rows.Block`).
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    start INTEGER NOT NULL,
    year INTEGER,  -- the last that it names
    facts INTEGER NOT NULL,  -- how many it has
    terms TEXT NOT NULL,  -- that it is found by
    text TEXT NOT NULL
);

-- A sentence's `passages.Passage` and its `facts.Fact`s, as JSON that zlib has compressed.
CREATE TABLE analyses (id INTEGER PRIMARY KEY, passage BLOB NOT NULL, facts BLOB NOT NULL);

CREATE TABLE postings (term TEXT, sentence INTEGER, PRIMARY KEY (term, sentence)) WITHOUT ROWID;

CREATE TABLE totals (sentences INTEGER NOT NULL);
INSERT INTO totals VALUES (0);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    relation TEXT NOT NULL,
    thing TEXT NOT NULL,
    holder TEXT NOT NULL,
    time REAL,
    fact INTEGER NOT NULL  -- its sentence's id times 1,000, plus its place among the sentence's facts
);
CREATE INDEX changes_by_thing ON changes (thing, fact);
CREATE INDEX changes_by_holder ON changes (holder, fact);
CREATE INDEX changes_by_fact ON changes (fact);
