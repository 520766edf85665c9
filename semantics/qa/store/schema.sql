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

-- The ids of a source's sentences, facts and changes lie in one block (`rows.Block`).
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    start INTEGER NOT NULL,
    text TEXT NOT NULL
);

-- A sentence's analysis (`passages.Passage`), and the terms that it is found by.
CREATE TABLE passages (id INTEGER PRIMARY KEY, terms TEXT NOT NULL, body TEXT NOT NULL);

CREATE TABLE postings (term TEXT, sentence INTEGER, PRIMARY KEY (term, sentence)) WITHOUT ROWID;

CREATE TABLE totals (sentences INTEGER NOT NULL);
INSERT INTO totals VALUES (0);

CREATE TABLE facts (id INTEGER PRIMARY KEY, sentence INTEGER NOT NULL, body TEXT NOT NULL);

CREATE TABLE terms (
    word TEXT,
    predicate TEXT,
    fact INTEGER,
    PRIMARY KEY (word, predicate, fact)
) WITHOUT ROWID;

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    fact INTEGER NOT NULL,
    relation TEXT NOT NULL,
    thing TEXT NOT NULL,
    holder TEXT NOT NULL,
    time REAL
);
CREATE INDEX changes_by_thing ON changes (thing);
CREATE INDEX changes_by_holder ON changes (holder);
CREATE INDEX changes_by_fact ON changes (fact);

CREATE TABLE things (
    word TEXT,
    fact INTEGER,
    thing TEXT,
    PRIMARY KEY (word, fact, thing)
) WITHOUT ROWID;
