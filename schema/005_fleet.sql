-- The workers of each target's last run on many machines, as its coordinator last saw them.
CREATE TABLE workers (
  target TEXT NOT NULL,
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  stored_at REAL NOT NULL,
  name TEXT NOT NULL,
  version TEXT NOT NULL,
  threads INTEGER NOT NULL,
  state TEXT NOT NULL,
  reason TEXT NOT NULL,
  probes INTEGER NOT NULL,
  chunks INTEGER NOT NULL,
  shrunk INTEGER NOT NULL,
  probes_per_second REAL NOT NULL,
  busy REAL NOT NULL,
  seen_at REAL NOT NULL,
  PRIMARY KEY (target, name)
) WITHOUT ROWID;

-- Chunks that kept killing workers. They are not in `chunks`, so no cursor passes them.
CREATE TABLE set_aside (
  lane INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  first INTEGER NOT NULL,
  last INTEGER NOT NULL,  -- One past.
  workers TEXT NOT NULL,
  PRIMARY KEY (lane, seed, first),
  FOREIGN KEY (lane, seed) REFERENCES cursors ON DELETE CASCADE
) WITHOUT ROWID;
