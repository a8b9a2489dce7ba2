-- +goose Up

CREATE TABLE players (
    id            uuid PRIMARY KEY,
    -- As it was typed. Null for guests, bots and deleted players.
    username      text,
    -- The username with case and Unicode form folded away.
    username_key  text COLLATE "C",
    password_hash text,
    display_name  text NOT NULL,
    is_bot        boolean NOT NULL DEFAULT false,
    created_at    timestamptz NOT NULL,
    banned_at     timestamptz,
    deleted_at    timestamptz,
    -- When the last traces of a deleted player were removed.
    erased_at     timestamptz,
    -- When to ask whether anything still needs this guest or bot. Null for a row that stays.
    review_at     timestamptz,
    CHECK (num_nulls(username, username_key, password_hash) IN (0, 3))
);

-- Partial, so that setting a username is no key update and never waits for a
-- transaction that merely refers to the player.
CREATE UNIQUE INDEX players_username_key ON players (username_key) WHERE username_key IS NOT NULL;
CREATE INDEX players_to_review ON players (review_at) WHERE review_at IS NOT NULL;
CREATE INDEX players_to_erase ON players (deleted_at) WHERE deleted_at IS NOT NULL AND erased_at IS NULL;

CREATE TABLE sessions (
    id                uuid PRIMARY KEY,
    player_id         uuid NOT NULL REFERENCES players,
    -- The highest generation of refresh token presented, and when that first happened.
    generation        bigint NOT NULL DEFAULT 0,
    presented_at      timestamptz NOT NULL,
    -- Tokens below this generation predate a new password.
    first_generation  bigint NOT NULL DEFAULT 1,
    -- When the last of its access tokens expires.
    access_expires_at timestamptz NOT NULL,
    expires_at        timestamptz NOT NULL
);

CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

-- Ended sessions whose access tokens have yet to expire.
CREATE TABLE revocations (
    session_id     uuid PRIMARY KEY,
    expires_at     timestamptz NOT NULL,
    -- Lets a node ask for exactly the rows that it cannot have seen.
    transaction_id xid8 NOT NULL DEFAULT pg_current_xact_id()
);

CREATE INDEX revocations_by_transaction ON revocations (transaction_id);

-- Leaky buckets of wrong passwords.
CREATE TABLE password_throttles (
    -- A keyed hash of a username, or of a username and an address.
    key            bytea PRIMARY KEY,
    empty_at       timestamptz NOT NULL,
    -- Set for an address that gave the right password.
    familiar_until timestamptz
);

CREATE INDEX password_throttles_by_expiry ON password_throttles (greatest(empty_at, familiar_until));

-- One row, made by the first node that starts without a configured key.
CREATE TABLE signing_keys (
    id  smallint PRIMARY KEY,
    key bytea NOT NULL
);
