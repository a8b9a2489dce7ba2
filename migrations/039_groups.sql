-- +goose Up

-- A group's leader made the account. It stays off the boards, and a leader who knows its password gains no role by it.
ALTER TABLE players
    ADD is_managed boolean NOT NULL DEFAULT false,
    ADD CONSTRAINT players_managed CHECK (NOT (is_managed AND (show_on_boards OR is_moderator)));

-- A released account is asked to replace the password on its slip. This tells its other tabs once it has.
CREATE TRIGGER note_password_change AFTER UPDATE OF password_hash ON players FOR EACH ROW
    WHEN (NOT OLD.is_managed AND starts_with(OLD.password_hash, 'made-up:')) EXECUTE FUNCTION note_player_change();

CREATE TABLE groups (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    join_code  text COLLATE "C",
    created_at timestamptz NOT NULL,
    -- Rises whenever members leave. Their subscriptions then end.
    departures bigint NOT NULL DEFAULT 0
);

-- Partial, so that a new code is no key update and never waits for a transaction that merely refers to the group.
CREATE UNIQUE INDEX groups_by_join_code ON groups (join_code) WHERE join_code IS NOT NULL;

CREATE TABLE memberships (
    group_id  uuid NOT NULL REFERENCES groups ON DELETE CASCADE,
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    joined_at timestamptz NOT NULL,
    is_leader boolean NOT NULL DEFAULT false,
    -- What this group calls the player. It is stored nowhere else.
    name      text NOT NULL,
    -- Sorts names in every script alike, whatever the database's locale.
    sort_key  bytea NOT NULL,
    -- Set for the group's creator, if they gave one.
    client_id text,
    PRIMARY KEY (group_id, player_id)
);

CREATE INDEX memberships_by_player ON memberships (player_id, group_id);
CREATE INDEX memberships_by_name ON memberships (group_id, sort_key, player_id);
CREATE INDEX memberships_leaders ON memberships (group_id, player_id) WHERE is_leader;

-- The accounts that one call made, by which its retry is recognised.
CREATE TABLE enrolments (
    group_id    uuid NOT NULL REFERENCES groups ON DELETE CASCADE,
    leader_id   uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    client_id   text NOT NULL,
    -- When the latest try began.
    called_at   timestamptz NOT NULL,
    -- Tells a retry from a call with other names.
    names_hash  bytea NOT NULL,
    account_ids uuid[] NOT NULL,
    PRIMARY KEY (group_id, leader_id, client_id)
);

CREATE INDEX enrolments_by_leader ON enrolments (leader_id);

-- Managed accounts that a leader has closed, and that have yet to be deleted.
CREATE TABLE closed_accounts (
    player_id uuid PRIMARY KEY REFERENCES players ON DELETE CASCADE
);

-- +goose StatementBegin
CREATE FUNCTION note_group_change() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    INSERT INTO account_changes (player_id) SELECT player_id FROM memberships WHERE group_id = NEW.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER note_change AFTER UPDATE OF name ON groups FOR EACH ROW
    WHEN (OLD.name <> NEW.name) EXECUTE FUNCTION note_group_change();
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON memberships FOR EACH ROW EXECUTE FUNCTION note_account_change();
