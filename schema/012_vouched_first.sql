-- Findings that no parser vouches for are listed after the others.
DROP INDEX findings_by_oracle;
CREATE INDEX findings_by_oracle
  ON findings (closed, validated, oracle, shrunk DESC, obscurity, hit_count DESC, id,
               target, language, shown, lanes, opened_at) WHERE merged_into IS NULL;
