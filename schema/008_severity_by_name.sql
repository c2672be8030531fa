-- The order of the oracles is the program's, which gives it to each connection as `temp.severities`.
DROP INDEX findings_by_target;
DROP INDEX findings_to_shrink;
DROP INDEX findings_by_severity;
DROP INDEX findings_by_context;
ALTER TABLE findings DROP COLUMN severity;

CREATE INDEX findings_by_target ON findings (target);
CREATE INDEX findings_to_shrink ON findings (target) WHERE NOT shrunk;
-- After the order come the columns that are filtered by.
CREATE INDEX findings_by_oracle
  ON findings (closed, oracle, shrunk DESC, hit_count DESC, id,
               target, language, shown, lanes, opened_at) WHERE merged_into IS NULL;
CREATE INDEX findings_by_context ON findings (target, context, oracle, id)
  WHERE shrunk AND merged_into IS NULL AND state != 'unconfirmed';

ALTER TABLE halves RENAME TO seed_outcomes;
