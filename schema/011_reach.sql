-- A file of a formatter with its blocks and its sources, as JSON. Pins share those that are equal.
CREATE TABLE code_files (
  hash TEXT PRIMARY KEY,
  description TEXT NOT NULL
);

-- Which blocks of a pin's files any sweep has run.
CREATE TABLE reach (
  pin INTEGER NOT NULL REFERENCES pins,
  name TEXT NOT NULL,
  file TEXT NOT NULL REFERENCES code_files,
  ran TEXT NOT NULL,  -- For each block, '1' or '0'.
  reached INTEGER NOT NULL,
  unentered TEXT NOT NULL,  -- JSON: its largest functions that were never entered.
  PRIMARY KEY (pin, name)
);

CREATE TABLE reach_history (
  pin INTEGER NOT NULL REFERENCES pins,
  at INTEGER NOT NULL,
  reached INTEGER NOT NULL,
  blocks INTEGER NOT NULL,
  PRIMARY KEY (pin, at)
) WITHOUT ROWID;

-- Programs that reached new code. They outlive pins.
CREATE TABLE kept (
  id INTEGER PRIMARY KEY,
  target TEXT NOT NULL,
  seed INTEGER NOT NULL REFERENCES seeds,
  UNIQUE (target, seed)
);

ALTER TABLE findings ADD COLUMN suspects TEXT NOT NULL DEFAULT '[]';  -- JSON.
-- The hash of the pin that those are places of. Null until they are looked for in its reproduction.
ALTER TABLE findings ADD COLUMN located_on TEXT;
ALTER TABLE findings ADD COLUMN first_suspect TEXT;  -- Its file and block.
ALTER TABLE findings ADD COLUMN was_split INTEGER NOT NULL DEFAULT 0;  -- Then only people merge it.
CREATE INDEX findings_by_suspect ON findings (first_suspect) WHERE first_suspect NOTNULL;
