-- +goose Up

CREATE TABLE races (
    id                 uuid PRIMARY KEY,
    -- The race's own changes. The version that clients see adds its games' versions.
    version            integer NOT NULL,
    kind               text NOT NULL,
    difficulty         text,
    rules              json NOT NULL,
    status             text NOT NULL,
    is_public          boolean NOT NULL,
    -- Quick races, and only those, are rated.
    is_rated           boolean NOT NULL,
    invite_code        text UNIQUE,
    host_id            uuid REFERENCES players,
    max_players        integer NOT NULL,
    time_limit_seconds integer NOT NULL,
    countdown_seconds  integer NOT NULL,
    removed_player_ids uuid[] NOT NULL,
    rematch_id         uuid REFERENCES races,
    created_at         timestamptz NOT NULL,
    changed_at         timestamptz NOT NULL,
    lobby_deadline     timestamptz,
    starts_at          timestamptz,
    finished_at        timestamptz,
    -- The next timed step, for the sweeper.
    due_at             timestamptz
);

CREATE INDEX races_due ON races (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX races_open ON races (created_at, id) WHERE status = 'LOBBY' AND is_public;
CREATE INDEX races_quick ON races (kind, difficulty) WHERE status = 'LOBBY' AND is_rated;
CREATE INDEX races_host ON races (host_id) WHERE host_id IS NOT NULL;

CREATE TABLE race_entries (
    race_id         uuid NOT NULL REFERENCES races,
    player_id       uuid NOT NULL REFERENCES players,
    -- Rises in the order of joining.
    seat            integer NOT NULL,
    -- Copied from the race, so that one index pages a player's races.
    race_created_at timestamptz NOT NULL,
    bot_memory      json,
    bot_pace_ms     integer,
    rating_change   integer,
    PRIMARY KEY (race_id, player_id)
);

CREATE INDEX race_entries_history ON race_entries (player_id, race_created_at, race_id);

-- A move changes no indexed column unless it moves a deadline, and the spare
-- room in each page lets such an update leave the indexes alone.
CREATE TABLE games (
    id           uuid PRIMARY KEY,
    player_id    uuid NOT NULL REFERENCES players,
    race_id      uuid REFERENCES races,
    created_at   timestamptz NOT NULL,
    -- When play opens, and when expiry or the race's time limit ends it.
    opens_at     timestamptz NOT NULL,
    closes_at    timestamptz NOT NULL,
    changed_at   timestamptz NOT NULL,
    finished_at  timestamptz,
    -- The next timed step, and a bot's next move, for the sweeper.
    due_at       timestamptz,
    bot_due_at   timestamptz,
    version      integer NOT NULL,
    move_count   integer NOT NULL,
    is_practice  boolean NOT NULL,
    is_disclosed boolean NOT NULL,
    kind         text NOT NULL,
    difficulty   text,
    status       text NOT NULL,
    -- Four bytes of checksum for each of the latest moves, to recognise retries.
    recent_moves bytea NOT NULL,
    -- The rules, the puzzle and the player's progress, with a format number.
    state        json NOT NULL
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX games_history ON games (player_id, created_at, id);
CREATE UNIQUE INDEX games_race ON games (race_id, player_id) WHERE race_id IS NOT NULL;
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_bot_due ON games (bot_due_at) WHERE bot_due_at IS NOT NULL;
