-- The decision for which everyone awaited has been mentioned. A kill can leave an earlier turn's mention standing.
ALTER TABLE matches ADD COLUMN mention_decision INTEGER
