-- A finding is unseen from when it opens or reopens until someone says that they have seen it. Of
-- those that are stored, that is taken to hold for the ones of each target's last day of sweeping.
ALTER TABLE findings ADD COLUMN unseen INTEGER NOT NULL DEFAULT 0;
UPDATE findings SET unseen = 1
FROM (SELECT target, max(started_at) - 86400 AS since
      FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin GROUP BY target) AS last
WHERE findings.target = last.target AND opened_at >= since;
CREATE INDEX findings_unseen ON findings (target, shown, shrunk, opened_at, id)
  WHERE unseen AND merged_into IS NULL;
CREATE INDEX findings_by_novelty ON findings (novelty, target, shown, shrunk)
  WHERE novelty NOTNULL AND merged_into IS NULL;

-- What a daemon knows of a target that a restart must not forget.
CREATE TABLE schedules (
  target TEXT PRIMARY KEY,
  spec TEXT NOT NULL,     -- As in pins.
  absence TEXT NOT NULL,  -- Why its build cannot be found.
  error TEXT NOT NULL,    -- Why its last turn failed.
  failed_at REAL NOT NULL,
  stopped_until REAL NOT NULL,
  requested REAL NOT NULL  -- The seconds that are left of a run that someone asked for.
) WITHOUT ROWID;
