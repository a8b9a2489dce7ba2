-- +goose Up

-- Written only under a lock on the player's row in players.
CREATE TABLE statistics (
    player_id uuid NOT NULL REFERENCES players,
    kind      text COLLATE "C" NOT NULL,
    -- Whether leaderboard_entries holds what these totals earn. False under a ban.
    is_listed boolean NOT NULL,
    -- The rating, and the counts for each preset and for all rules, with a format number.
    totals    json NOT NULL,
    PRIMARY KEY (player_id, kind)
) WITH (fillfactor = 70); -- Room for the next version of a row, so that an update skips the index.

-- Derived from statistics, in the same transaction.
CREATE TABLE leaderboard_entries (
    player_id   uuid NOT NULL,
    achieved_at timestamptz NOT NULL,
    -- The value, negated where more is better, so that every board reads upwards.
    sort_key    integer NOT NULL,
    -- The leaderboard's id, such as MASTERMIND:WINS:EASY.
    board       text COLLATE "C" NOT NULL,
    game_id     uuid,
    PRIMARY KEY (player_id, board)
);

CREATE INDEX leaderboard_entries_in_order ON leaderboard_entries (board, sort_key, achieved_at, player_id);

-- How many entries have sort_key >> shift = bucket, leaving out the changes below.
CREATE TABLE leaderboard_counts (
    board   text COLLATE "C" NOT NULL,
    shift   integer NOT NULL,
    bucket  integer NOT NULL,
    entries integer NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) WITH (fillfactor = 90);

-- Changes to entries that have yet to be folded into the counts: about a
-- second's worth. Games only append here, so they share no row. The table is
-- always read whole, and needs no index.
CREATE TABLE leaderboard_changes (
    board   text COLLATE "C" NOT NULL,
    -- Null for a new entry.
    old_key integer,
    -- Null for a removed entry.
    new_key integer
);

CREATE TABLE leaderboards (
    board          text COLLATE "C" PRIMARY KEY,
    -- With the changes still waiting, this makes the board's version.
    folded_changes bigint NOT NULL
);
