-- For the lanes that write programs. Seeds have two more origins: 4 for such a program, and 5 for
-- the description of what a lane writes from, which stands in for a seed in its cursor.
ALTER TABLE chunks ADD COLUMN quarantined INTEGER NOT NULL DEFAULT 0;  -- Among the skipped.
ALTER TABLE hits ADD COLUMN growth TEXT;  -- JSON: CPU time by size.
ALTER TABLE lanes ADD COLUMN endless INTEGER NOT NULL DEFAULT 0;  -- When it last ran.
