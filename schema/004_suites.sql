-- The daemon's runs of conformance suites.
CREATE TABLE suite_runs (
  id INTEGER PRIMARY KEY,
  suite TEXT NOT NULL,
  build INTEGER NOT NULL REFERENCES builds,
  stamp TEXT NOT NULL,    -- Of the suite's keys and files.
  ran_at REAL NOT NULL,
  summary TEXT NOT NULL,  -- JSON: the verdict, the counts and the failing ids.
  report TEXT             -- JSON. Only the newest run of a suite and target has one.
);
CREATE INDEX suite_runs_by_suite ON suite_runs (suite, id);
