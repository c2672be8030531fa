-- Times are seconds since 1970. A list of arguments or tags has 0x1F after each item.

CREATE TABLE pins (
  id INTEGER PRIMARY KEY,
  target TEXT NOT NULL,
  hash TEXT NOT NULL,
  version TEXT NOT NULL,
  spec TEXT NOT NULL,      -- The target's TOML when the pin was last used.
  manifest TEXT NOT NULL,  -- TOML: its files.
  added_at REAL NOT NULL,
  used_at REAL NOT NULL,
  held INTEGER NOT NULL DEFAULT 0,  -- Added by hand, and so pruned only by hand.
  pruned INTEGER NOT NULL DEFAULT 0,
  UNIQUE (target, hash)
);

-- A pin together with its arguments and the rules that it is judged by.
CREATE TABLE builds (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  pin INTEGER NOT NULL REFERENCES pins,
  args TEXT NOT NULL
);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  build INTEGER NOT NULL REFERENCES builds,
  reference INTEGER REFERENCES pins,  -- What drift was measured against.
  jobs INTEGER NOT NULL,
  started_at REAL NOT NULL,
  ended_at REAL,
  complete INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE seeds (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL,
  language TEXT NOT NULL,
  -- 0 a file as written, 1 a target's output, 2 the part that a target accepts, 3 made by shrinking.
  origin INTEGER NOT NULL,
  path TEXT NOT NULL,  -- Of the names that it has had, the least by origin and then by text.
  size INTEGER NOT NULL,
  bytes TEXT NOT NULL,
  UNIQUE (hash, language)
);

-- What a build makes of a file.
CREATE TABLE halves (
  build INTEGER NOT NULL REFERENCES builds,
  seed INTEGER NOT NULL REFERENCES seeds,
  fate INTEGER NOT NULL,  -- 0 formatted, 1 does not parse, 2 rejected, 3 fails in another way.
  message TEXT NOT NULL,
  derived INTEGER REFERENCES seeds,
  PRIMARY KEY (build, seed)
) WITHOUT ROWID;

CREATE TABLE lanes (
  id INTEGER PRIMARY KEY,
  build INTEGER NOT NULL REFERENCES builds,
  name TEXT NOT NULL,
  language TEXT NOT NULL,
  packed INTEGER NOT NULL,
  settings TEXT NOT NULL,         -- Generator version, profile hash, cap and reference.
  corpus_bytes INTEGER NOT NULL,  -- When it last ran, for the estimate of the time left.
  last_run INTEGER NOT NULL REFERENCES runs,
  UNIQUE (build, name, language, packed, settings)
);

CREATE TABLE cursors (
  lane INTEGER NOT NULL REFERENCES lanes,
  seed INTEGER NOT NULL REFERENCES seeds,
  position INTEGER NOT NULL DEFAULT 0,  -- Every index below it is done.
  total INTEGER NOT NULL,
  probes INTEGER NOT NULL DEFAULT 0,
  gaps INTEGER NOT NULL,
  gaps_left_out INTEGER NOT NULL,
  PRIMARY KEY (lane, seed)
) WITHOUT ROWID;

CREATE TABLE chunks (
  lane INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  first INTEGER NOT NULL,
  last INTEGER NOT NULL,  -- One past.
  run INTEGER NOT NULL REFERENCES runs,
  probes INTEGER NOT NULL,
  skipped INTEGER NOT NULL,
  hits INTEGER NOT NULL,
  seconds REAL NOT NULL,
  PRIMARY KEY (lane, seed, first),
  FOREIGN KEY (lane, seed) REFERENCES cursors
) WITHOUT ROWID;

-- Outlives pins, so that a new build starts with the files that were swept longest ago.
CREATE TABLE visits (
  target TEXT NOT NULL,
  lane TEXT NOT NULL,
  path TEXT NOT NULL,
  run INTEGER NOT NULL REFERENCES runs,
  PRIMARY KEY (target, lane, path)
) WITHOUT ROWID;

CREATE TABLE coverage (
  lane INTEGER NOT NULL REFERENCES lanes,
  context TEXT NOT NULL,
  kind TEXT NOT NULL,
  failing INTEGER NOT NULL,
  PRIMARY KEY (lane, context, kind)
) WITHOUT ROWID;

CREATE TABLE findings (
  id TEXT PRIMARY KEY,
  target TEXT NOT NULL,
  language TEXT NOT NULL,
  oracle TEXT NOT NULL,
  severity INTEGER NOT NULL,  -- 0 is the worst.
  signature TEXT NOT NULL,
  detail TEXT NOT NULL,
  summary TEXT NOT NULL,
  context TEXT NOT NULL,
  args TEXT NOT NULL,
  -- 'unconfirmed' did not show through the real command line, and is not a finding to report.
  state TEXT NOT NULL CHECK (state IN ('open', 'reopened', 'fixed', 'unconfirmed')),
  shrunk INTEGER NOT NULL,
  label TEXT NOT NULL,
  original INTEGER,  -- The hit that was shrunk. Null for an entry of the baseline file.
  minimal TEXT,      -- Null until it is shrunk.
  twin TEXT,
  relation TEXT NOT NULL DEFAULT 'none',
  validated INTEGER NOT NULL DEFAULT 0,
  flaky_rate REAL,
  opened_run INTEGER REFERENCES runs,
  checked_build INTEGER REFERENCES builds,
  merged_into TEXT,
  ignored_because TEXT,
  note TEXT NOT NULL DEFAULT '',
  tags TEXT NOT NULL DEFAULT ''
);
CREATE INDEX findings_by_target ON findings (target, severity);
CREATE INDEX findings_to_shrink ON findings (target, severity) WHERE NOT shrunk;
CREATE INDEX findings_by_parent ON findings (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX findings_by_context ON findings (target, context);

CREATE TABLE finding_events (
  finding TEXT NOT NULL,
  build INTEGER NOT NULL REFERENCES builds,
  state TEXT NOT NULL,
  at REAL NOT NULL
);
CREATE INDEX finding_events_by_finding ON finding_events (finding);

-- The ids that a finding had before it was shrunk.
CREATE TABLE aliases (
  id TEXT PRIMARY KEY,
  finding TEXT NOT NULL
) WITHOUT ROWID;

-- Where new hits go.
CREATE TABLE hit_groups (
  id INTEGER PRIMARY KEY,
  target TEXT NOT NULL,
  language TEXT NOT NULL,
  args TEXT NOT NULL,
  key TEXT NOT NULL,
  finding TEXT NOT NULL,
  apart INTEGER NOT NULL DEFAULT 0,  -- Split off by hand: it never joins another finding.
  UNIQUE (target, language, args, key)
);
CREATE INDEX hit_groups_by_finding ON hit_groups (finding);

-- The input is the seed with the edits applied, so it outlives any change to a generator.
CREATE TABLE hits (
  id INTEGER PRIMARY KEY,
  seed INTEGER NOT NULL REFERENCES seeds,
  probe TEXT NOT NULL,  -- The label from its '[' on.
  hit_group INTEGER NOT NULL REFERENCES hit_groups,
  finding TEXT NOT NULL,
  build INTEGER NOT NULL REFERENCES builds,  -- The last that showed it.
  lane TEXT NOT NULL,                        -- 'shrink' for one that shrinking came across.
  kind TEXT NOT NULL,
  context TEXT NOT NULL,
  decisions TEXT,  -- Those that flipped; null if there was no trace.
  relation TEXT NOT NULL,
  sites INTEGER NOT NULL,
  edits TEXT NOT NULL,  -- For each: "begin end length\n" and that many bytes.
  UNIQUE (seed, probe, hit_group)
);
CREATE INDEX hits_by_finding ON hits (finding);

CREATE TABLE baseline (
  finding TEXT PRIMARY KEY,
  reason TEXT NOT NULL
) WITHOUT ROWID;
