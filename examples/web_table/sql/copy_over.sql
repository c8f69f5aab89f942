INSERT INTO tables (link, game, version, started, invitation, rematch)
SELECT link_watch, game, version, started, invitation, next_watch
FROM old_tables LEFT JOIN starts USING (link_watch) LEFT JOIN rematches USING (link_watch)
ORDER BY old_tables.rowid;

CREATE TEMPORARY TABLE sides AS
SELECT link_watch, 0 AS player, link_watch || '.A' AS address, link_a AS old_link, name_a AS name
FROM old_tables
UNION ALL
SELECT link_watch, 1, link_watch || '.B', link_b, name_b FROM old_tables;

INSERT INTO seats (link, player, name, bot, state)
SELECT link_watch, player, name, CASE WHEN player = coalesce(bot_seat, 1) THEN bot END, CASE
    WHEN bot IS NOT NULL THEN 'taken'
    -- B's seat got its link when somebody accepted the invitation.
    WHEN old_link IS NULL THEN 'free'
    -- Only 0.3 recorded when a table started, and who had come to a rematch.
    WHEN started IS NOT NULL AND address NOT IN (SELECT address FROM old_seats)
        AND link_watch IN (SELECT next_watch FROM rematches) THEN 'free'
    ELSE 'taken'
END
FROM sides JOIN old_tables USING (link_watch) LEFT JOIN starts USING (link_watch);

-- A rematch that waits for a known player had an invitation too, although no page showed it. We
-- remove it, so that it is not offered now.
UPDATE tables SET invitation = NULL
WHERE link IN (SELECT link FROM seats WHERE state = 'free')
    AND link IN (SELECT link_watch FROM old_tables WHERE link_b IS NOT NULL);

INSERT INTO old_links (old_link, link, player)
SELECT old_link, link, player FROM sides JOIN seats USING (player)
WHERE link = link_watch AND old_link IS NOT NULL AND state = 'taken' AND bot IS NULL;

-- A handover link had no time limit. It gets one hour from now, unless its game has ended.
INSERT INTO holders (link, player, browser, handover, handover_ends)
SELECT link_watch, player, browser, handover, CASE
    WHEN handover IS NULL THEN NULL
    WHEN NOT is_over(game) THEN datetime('now', '+1 hour')
END
FROM old_seats JOIN sides USING (address) JOIN old_tables USING (link_watch)
ORDER BY old_seats.rowid;

DROP TABLE sides;
DROP TABLE old_tables;
DROP TABLE old_seats;
DROP TABLE rematches;
DROP TABLE starts;
