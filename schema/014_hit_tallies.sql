-- How many hits of a finding fail on a build, so that a lane's findings are counted without reading
-- its hits.
CREATE TABLE hit_tallies (
  build INTEGER NOT NULL,
  finding TEXT NOT NULL,
  lane TEXT NOT NULL,
  language TEXT NOT NULL,
  hits INTEGER NOT NULL,
  PRIMARY KEY (build, finding, lane, language)
) WITHOUT ROWID;
INSERT INTO hit_tallies
SELECT r.build, hits.finding, lane, language, count(*)
FROM hit_results r JOIN hits ON hits.id = hit JOIN hit_groups g ON g.id = hit_group
WHERE result = 'fails' GROUP BY 1, 2, 3, 4;

CREATE VIEW hit_tally_changes (build, finding, lane, hit_group, change) AS SELECT 0, '', '', 0, 0 WHERE 0;
CREATE TRIGGER hit_tally_changed INSTEAD OF INSERT ON hit_tally_changes BEGIN
  INSERT INTO hit_tallies SELECT new.build, new.finding, new.lane, language, new.change
  FROM hit_groups WHERE id = new.hit_group
  ON CONFLICT DO UPDATE SET hits = hits + excluded.hits;
  DELETE FROM hit_tallies WHERE (build, finding, lane, hits) = (new.build, new.finding, new.lane, 0);
END;

CREATE TRIGGER failure_added AFTER INSERT ON hit_results WHEN new.result = 'fails' BEGIN
  INSERT INTO hit_tally_changes SELECT new.build, finding, lane, hit_group, 1 FROM hits WHERE id = new.hit;
END;
CREATE TRIGGER failure_changed AFTER UPDATE OF result ON hit_results
WHEN (old.result = 'fails') != (new.result = 'fails') BEGIN
  INSERT INTO hit_tally_changes SELECT new.build, finding, lane, hit_group, iif(new.result = 'fails', 1, -1)
  FROM hits WHERE id = new.hit;
END;
CREATE TRIGGER failure_dropped AFTER DELETE ON hit_results WHEN old.result = 'fails' BEGIN
  INSERT INTO hit_tally_changes SELECT old.build, finding, lane, hit_group, -1 FROM hits WHERE id = old.hit;
END;
CREATE TRIGGER failures_moved AFTER UPDATE OF finding ON hits WHEN old.finding != new.finding BEGIN
  INSERT INTO hit_tally_changes SELECT build, old.finding, old.lane, old.hit_group, -1
  FROM hit_results WHERE hit = old.id AND result = 'fails';
  INSERT INTO hit_tally_changes SELECT build, new.finding, new.lane, new.hit_group, 1
  FROM hit_results WHERE hit = old.id AND result = 'fails';
END;
-- While the hit is still there to say whose they were.
DROP TRIGGER hit_results_dropped;
CREATE TRIGGER hit_results_dropped BEFORE DELETE ON hits BEGIN
  DELETE FROM hit_results WHERE hit = old.id;
END;
