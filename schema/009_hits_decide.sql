-- What a build does with a hit's input, as far as that is known.
CREATE TABLE hit_results (
  hit INTEGER NOT NULL,
  build INTEGER NOT NULL REFERENCES builds,
  -- 'unconfirmed' fails through the fast driver, but not through the real command line.
  result TEXT NOT NULL CHECK (result IN ('fails', 'passes', 'unconfirmed')),
  reference INTEGER REFERENCES builds,  -- The last that it was replayed on, and
  novelty TEXT,                         -- what that showed.
  PRIMARY KEY (hit, build)
) WITHOUT ROWID;
CREATE INDEX hit_results_by_build ON hit_results (build, result, reference);
INSERT INTO hit_results (hit, build, result) SELECT id, build, 'fails' FROM hits;
CREATE TRIGGER hit_results_dropped AFTER DELETE ON hits BEGIN
  DELETE FROM hit_results WHERE hit = old.id;
END;

-- That of its hits, which shrinking may have left for another.
ALTER TABLE hit_groups ADD COLUMN oracle TEXT AS (substr(key, 1, instr(key, ' | ') - 1));

ALTER TABLE findings ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD COLUMN novelty TEXT;  -- Against a reference, or else the pin before.
ALTER TABLE findings ADD COLUMN fixed_in_part INTEGER NOT NULL DEFAULT 0;
-- Its shrunk input passes and its original does not, so that is to be shrunk again.
ALTER TABLE findings ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
DROP INDEX findings_to_shrink;
CREATE INDEX findings_to_shrink ON findings (target) WHERE NOT shrunk OR outdated;
