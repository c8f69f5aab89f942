-- A table is one game between two seats.
CREATE TABLE tables (
    link TEXT PRIMARY KEY,
    game TEXT NOT NULL,                  -- This is the saved game, in JSON.
    version INTEGER NOT NULL DEFAULT 0,  -- This grows with every change that a page should show.
    started TEXT,
    played_on_from INTEGER,              -- This is the round, if the game began in a review.
    invitation TEXT UNIQUE,              -- The first guest who accepts with this token gets B's seat.
    rematch TEXT UNIQUE REFERENCES tables
);

CREATE TABLE seats (
    link TEXT NOT NULL REFERENCES tables,
    player INTEGER NOT NULL,  -- A is 0, and B is 1.
    name TEXT NOT NULL,
    bot TEXT,                 -- This is the bot's level, if a bot sits here.
    state TEXT NOT NULL CHECK (state IN ('free', 'taken', 'cancelled', 'declined')),
    PRIMARY KEY (link, player)
);

-- These are the browsers that hold a seat, or that held it until it moved.
CREATE TABLE holders (
    link TEXT NOT NULL,
    player INTEGER NOT NULL,
    browser TEXT NOT NULL,
    has_left INTEGER NOT NULL DEFAULT FALSE,
    handover TEXT UNIQUE,  -- This token moves the seat to another browser.
    handover_ends TEXT,    -- The token works until this time. NULL means that it no longer works.
    PRIMARY KEY (link, player, browser),
    FOREIGN KEY (link, player) REFERENCES seats
);
CREATE INDEX holders_by_browser ON holders (browser);

-- In releases 0.1 and 0.2, each seat had a secret link of its own. Only the migration adds rows here.
CREATE TABLE old_links (
    old_link TEXT PRIMARY KEY,
    link TEXT NOT NULL,
    player INTEGER NOT NULL,
    FOREIGN KEY (link, player) REFERENCES seats
);
