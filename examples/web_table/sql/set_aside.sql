-- Release 0.1 had only `tables`, and 0.2 and 0.3 added the others. We add any that are missing, so
-- that one migration can read all three databases.
CREATE TABLE IF NOT EXISTS rematches (link_watch, next_watch);
CREATE TABLE IF NOT EXISTS starts (link_watch, started, bot_seat);
CREATE TABLE IF NOT EXISTS seats (address, browser, handover);

ALTER TABLE tables RENAME TO old_tables;
ALTER TABLE seats RENAME TO old_seats;
