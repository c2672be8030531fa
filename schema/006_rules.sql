-- What each language of a target was last judged by: its profile, its parser and fuzzd itself.
CREATE TABLE rules (
  target TEXT NOT NULL,
  language TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (target, language)
) WITHOUT ROWID;

-- 0 once those rules have changed, until the file has been judged again.
ALTER TABLE halves ADD COLUMN is_current INTEGER NOT NULL DEFAULT 1;
