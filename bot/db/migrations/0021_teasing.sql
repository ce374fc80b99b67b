-- A member can opt out of being the target of orders and jokes.
ALTER TABLE preferences ADD COLUMN teasing INTEGER NOT NULL DEFAULT 1;
