ALTER TABLE findings ADD COLUMN pattern TEXT NOT NULL DEFAULT '';  -- JSON, about `minimal`.
ALTER TABLE findings ADD COLUMN family TEXT NOT NULL DEFAULT '';
-- The version and the profile that it was signed under. With another, it is signed again.
ALTER TABLE findings ADD COLUMN signing TEXT NOT NULL DEFAULT '';
-- An accepted finding that held one of its hits before that was signed again.
ALTER TABLE findings ADD COLUMN split_from TEXT;
ALTER TABLE findings ADD COLUMN oddness TEXT NOT NULL DEFAULT 'odd-place';
-- Within an oracle, regressions come first, and then what a file shows as it is.
ALTER TABLE findings ADD COLUMN obscurity INTEGER AS (
  iif(novelty = 'regression', 0, 8) + iif(instr(lanes, '[corpus]'), 0, CASE oddness
    WHEN 'plain-code' THEN 1 WHEN 'usual-place' THEN 2 WHEN 'odd-place' THEN 3 ELSE 4 END));

-- A finding that is shrunk again may come to break the other oracle of damage.
CREATE TRIGGER finding_oracle_changed AFTER UPDATE OF oracle ON findings
WHEN old.oracle != new.oracle BEGIN
  UPDATE tallies SET findings = findings - (old.merged_into IS NULL)
  WHERE (target, language, oracle, shown, shrunk, lanes)
    = (old.target, old.language, old.oracle, old.shown, old.shrunk, old.lanes);
  INSERT INTO tallies VALUES
    (new.target, new.language, new.oracle, new.shown, new.shrunk, new.lanes, new.merged_into IS NULL)
  ON CONFLICT DO UPDATE SET findings = findings + excluded.findings;
END;

DROP INDEX findings_by_oracle;
CREATE INDEX findings_by_oracle
  ON findings (closed, oracle, shrunk DESC, obscurity, hit_count DESC, id,
               target, language, shown, lanes, opened_at) WHERE merged_into IS NULL;

ALTER TABLE hit_groups ADD COLUMN detail TEXT NOT NULL DEFAULT '';  -- As far as it tells bugs apart.
-- Its later hits go to its finding, whatever patterns say. Else they wait if none explains them.
ALTER TABLE hit_groups ADD COLUMN binds INTEGER NOT NULL DEFAULT 1;
ALTER TABLE hit_groups ADD COLUMN binds_on INTEGER;  -- If it does so on only one build, that.
-- Its finding was signed again, so it gets no more hits.
ALTER TABLE hit_groups ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hits ADD COLUMN held_by TEXT;  -- While it waits: the finding of its retired group.
CREATE INDEX aliases_by_finding ON aliases (finding);
