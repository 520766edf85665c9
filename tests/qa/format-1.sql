-- A store of format 1. Never regenerate this: later releases must go on reading it.
PRAGMA application_id = 1397050689;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE changes (id INTEGER PRIMARY KEY, fact INTEGER NOT NULL, relation TEXT NOT NULL,
    thing TEXT NOT NULL, holder TEXT NOT NULL, time REAL);
INSERT INTO "changes" VALUES(1,1,'not with','book','mary',NULL);
INSERT INTO "changes" VALUES(2,1,'with','book','john',NULL);
INSERT INTO "changes" VALUES(3,2,'not with','book','john',NULL);
INSERT INTO "changes" VALUES(4,2,'at','book','shelf',NULL);
CREATE TABLE facts (id INTEGER PRIMARY KEY, sentence INTEGER NOT NULL, body TEXT NOT NULL);
INSERT INTO "facts" VALUES(1,1,'["give","verb",[["subject","","agent","ARG0",0,4,"","Mary","mary",["mary"],[],["mary"],"person","person.n.01","","name",false,1.0,""],["oblique","to","recipient","ARG2",10,14,"","John","john",["john"],[],["john"],"person","person.n.01","","name",false,1.0,""],["object","","theme","ARG1",15,21,"","a book","book",["book"],[],["book"],"thing","book.n.01","","new",false,1.0,""]],false,true,"","past","give.v.01","",[],5,21,[]]');
INSERT INTO "facts" VALUES(2,2,'["put","verb",[["subject","","agent","ARG0",0,2,"","John","john",["john"],[],["john"],"person","person.n.01","","name",false,1.0,"“He” is “John”"],["object","","theme","ARG1",7,9,"","a book","book",["book"],[],["book"],"thing","book.n.01","","new",false,1.0,"“it” is “a book”"],["oblique","on","destination","ARG2",10,22,"on","the shelf","shelf",["shelf"],[],["shelf"],"thing","shelf.n.01","","",false,1.0,""]],false,true,"","past","put.v.01","",[],3,22,[]]');
CREATE TABLE sentences (id INTEGER PRIMARY KEY, source INTEGER NOT NULL, start INTEGER NOT NULL,
    text TEXT NOT NULL);
INSERT INTO "sentences" VALUES(1,1,0,'Mary gave John a book.');
INSERT INTO "sentences" VALUES(2,1,23,'He put it on the shelf.');
CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE,
    named INTEGER NOT NULL, text TEXT NOT NULL);
INSERT INTO "sources" VALUES(1,'story',1,'Mary gave John a book. He put it on the shelf.');
CREATE TABLE terms (word TEXT, predicate TEXT, fact INTEGER,
    PRIMARY KEY (word, predicate, fact)) WITHOUT ROWID;
INSERT INTO "terms" VALUES('','give',1);
INSERT INTO "terms" VALUES('','put',2);
INSERT INTO "terms" VALUES('book','give',1);
INSERT INTO "terms" VALUES('book','put',2);
INSERT INTO "terms" VALUES('john','give',1);
INSERT INTO "terms" VALUES('john','put',2);
INSERT INTO "terms" VALUES('mary','give',1);
INSERT INTO "terms" VALUES('shelf','put',2);
CREATE TABLE things (word TEXT, fact INTEGER, thing TEXT,
    PRIMARY KEY (word, fact, thing)) WITHOUT ROWID
;
INSERT INTO "things" VALUES('book',1,'book');
INSERT INTO "things" VALUES('book',2,'book');
INSERT INTO "things" VALUES('john',1,'john');
INSERT INTO "things" VALUES('john',2,'john');
INSERT INTO "things" VALUES('mary',1,'mary');
INSERT INTO "things" VALUES('shelf',2,'shelf');
CREATE INDEX sentences_by_source ON sentences (source);
CREATE INDEX facts_by_sentence ON facts (sentence);
CREATE INDEX changes_by_thing ON changes (thing);
CREATE INDEX changes_by_holder ON changes (holder);
CREATE INDEX changes_by_fact ON changes (fact);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sources',1);
COMMIT;
