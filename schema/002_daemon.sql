-- What lets a page of findings be read without looking at all of them.

ALTER TABLE findings ADD COLUMN hit_count INTEGER NOT NULL DEFAULT 0;  -- With those merged into it.
ALTER TABLE findings ADD COLUMN lanes TEXT NOT NULL DEFAULT '';  -- Of those hits: "[gaps][runs]".
ALTER TABLE findings ADD COLUMN opened_at REAL;  -- When it was last opened or reopened.
ALTER TABLE findings ADD COLUMN shown TEXT
  AS (iif(ignored_because IS NOT NULL AND state IN ('open', 'reopened'), 'ignored', state));
ALTER TABLE findings ADD COLUMN closed INTEGER AS (shown NOT IN ('open', 'reopened'));

UPDATE findings SET
  (hit_count, lanes) = (SELECT count(*), replace(coalesce(group_concat(DISTINCT '[' || lane || ']'), ''), ',', '')
    FROM hits WHERE finding IN (SELECT findings.id UNION SELECT id FROM findings m WHERE merged_into = findings.id)),
  opened_at = (SELECT max(at) FROM finding_events e
               WHERE finding = findings.id AND e.state IN ('open', 'reopened'));

-- After the order come the columns that are filtered by.
CREATE INDEX findings_by_severity
  ON findings (closed, severity, shrunk DESC, hit_count DESC, id,
               target, language, oracle, shown, lanes, opened_at) WHERE merged_into IS NULL;
CREATE INDEX findings_by_hits ON findings (hit_count DESC, id) WHERE merged_into IS NULL;
CREATE INDEX findings_by_time ON findings (opened_at DESC, id, target, shown, shrunk) WHERE merged_into IS NULL;
CREATE INDEX findings_by_size ON findings (shrunk DESC, length(minimal), id) WHERE merged_into IS NULL;
DROP INDEX findings_by_context;
CREATE INDEX findings_by_context ON findings (target, context, severity, id)
  WHERE shrunk AND merged_into IS NULL AND state != 'unconfirmed';
CREATE INDEX findings_by_symptom ON findings (target, oracle, detail, context, id)
  WHERE shrunk AND merged_into IS NULL AND state != 'unconfirmed';
DROP INDEX finding_events_by_finding;
CREATE INDEX finding_events_by_finding ON finding_events (finding, at);
CREATE INDEX finding_events_by_time ON finding_events (at);
DROP INDEX hits_by_finding;
CREATE INDEX hits_by_finding ON hits (finding, lane);
CREATE INDEX hits_by_context ON hits (context, kind);

-- A row put in here counts one hit more or less for a finding, and for the one that it joined.
CREATE VIEW hit_changes (finding, lane, change) AS SELECT NULL, NULL, NULL WHERE 0;
CREATE TRIGGER hit_changed INSTEAD OF INSERT ON hit_changes BEGIN
  UPDATE findings SET hit_count = hit_count + new.change
  WHERE id IN (new.finding, (SELECT merged_into FROM findings WHERE id = new.finding));
  UPDATE findings SET lanes = lanes || '[' || new.lane || ']'
  WHERE new.change > 0 AND NOT instr(lanes, '[' || new.lane || ']')
    AND id IN (new.finding, (SELECT merged_into FROM findings WHERE id = new.finding));
  UPDATE findings SET lanes = replace(lanes, '[' || new.lane || ']', '')
  WHERE new.change < 0 AND id IN (new.finding, (SELECT merged_into FROM findings WHERE id = new.finding))
    AND NOT EXISTS (SELECT 1 FROM hits WHERE lane = new.lane AND finding IN
                      (SELECT findings.id UNION SELECT id FROM findings m WHERE merged_into = findings.id));
END;
CREATE TRIGGER hit_added AFTER INSERT ON hits BEGIN
  INSERT INTO hit_changes VALUES (new.finding, new.lane, 1);
END;
CREATE TRIGGER hit_dropped AFTER DELETE ON hits BEGIN
  INSERT INTO hit_changes VALUES (old.finding, old.lane, -1);
END;
CREATE TRIGGER hit_moved AFTER UPDATE OF finding, lane ON hits
WHEN (old.finding, old.lane) != (new.finding, new.lane) BEGIN
  INSERT INTO hit_changes VALUES (old.finding, old.lane, -1), (new.finding, new.lane, 1);
END;
CREATE TRIGGER finding_merged AFTER UPDATE OF merged_into ON findings
WHEN old.merged_into IS NOT new.merged_into BEGIN
  UPDATE findings SET
    (hit_count, lanes) = (SELECT count(*), replace(coalesce(group_concat(DISTINCT '[' || lane || ']'), ''), ',', '')
      FROM hits WHERE finding IN (SELECT findings.id UNION SELECT id FROM findings m WHERE merged_into = findings.id))
  WHERE id IN (old.merged_into, new.merged_into);
END;

-- How many findings there are of each sort, leaving out the merged.
CREATE TABLE tallies (
  target TEXT NOT NULL,
  language TEXT NOT NULL,
  oracle TEXT NOT NULL,
  shown TEXT NOT NULL,
  shrunk INTEGER NOT NULL,
  lanes TEXT NOT NULL,
  findings INTEGER NOT NULL,
  PRIMARY KEY (target, language, oracle, shown, shrunk, lanes)
) WITHOUT ROWID;
INSERT INTO tallies SELECT target, language, oracle, shown, shrunk, lanes, count(*) FROM findings
                    WHERE merged_into IS NULL GROUP BY 1, 2, 3, 4, 5, 6;

CREATE TRIGGER finding_added AFTER INSERT ON findings BEGIN
  INSERT INTO tallies VALUES (new.target, new.language, new.oracle, new.shown, new.shrunk, new.lanes,
                              new.merged_into IS NULL)
  ON CONFLICT DO UPDATE SET findings = findings + excluded.findings;
END;
CREATE TRIGGER finding_dropped AFTER DELETE ON findings BEGIN
  UPDATE tallies SET findings = findings - (old.merged_into IS NULL)
  WHERE (target, language, oracle, shown, shrunk, lanes)
      = (old.target, old.language, old.oracle, old.shown, old.shrunk, old.lanes);
END;
CREATE TRIGGER finding_changed AFTER UPDATE OF language, state, ignored_because, merged_into, lanes
ON findings BEGIN
  UPDATE tallies SET findings = findings - (old.merged_into IS NULL)
  WHERE (target, language, oracle, shown, shrunk, lanes)
      = (old.target, old.language, old.oracle, old.shown, old.shrunk, old.lanes);
  INSERT INTO tallies VALUES (new.target, new.language, new.oracle, new.shown, new.shrunk, new.lanes,
                              new.merged_into IS NULL)
  ON CONFLICT DO UPDATE SET findings = findings + excluded.findings;
END;

-- What the daemon keeps track of.

-- Set once the webhook has been told of it, or is not going to be.
ALTER TABLE finding_events ADD COLUMN announced INTEGER NOT NULL DEFAULT 0;
UPDATE finding_events SET announced = 1;
CREATE INDEX events_to_announce ON finding_events (at) WHERE NOT announced;

ALTER TABLE runs ADD COLUMN probes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN hit_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN active_at REAL;  -- Its last commit, for a run that was killed.
UPDATE runs SET probes = k.probes, hit_count = k.hits
FROM (SELECT run, sum(probes) AS probes, sum(hits) AS hits FROM chunks GROUP BY run) k WHERE k.run = runs.id;
CREATE INDEX runs_by_time ON runs (started_at);

-- The last day, counted from 1970, on which the file was in a swept corpus.
ALTER TABLE halves ADD COLUMN seen_on INTEGER NOT NULL DEFAULT 0;
UPDATE halves SET seen_on = unixepoch() / 86400;

-- Probes by the time at which they were judged. The row at 0 sums those from before all others.
CREATE TABLE activity (
  at INTEGER NOT NULL,
  target TEXT NOT NULL,
  probes INTEGER NOT NULL,
  hits INTEGER NOT NULL,
  PRIMARY KEY (at, target)
) WITHOUT ROWID;
INSERT INTO activity SELECT 0, target, sum(probes), sum(hit_count)
                     FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin GROUP BY target;

-- For other processes to read. It holds only while a daemon has its lock.
CREATE TABLE health (
  target TEXT PRIMARY KEY,
  state TEXT NOT NULL,
  reason TEXT NOT NULL,
  since REAL NOT NULL
) WITHOUT ROWID;
