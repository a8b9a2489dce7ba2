-- +goose Up

CREATE TABLE duels (
    id           uuid PRIMARY KEY,
    -- Clients see this plus the versions of the two games.
    version      integer NOT NULL,
    status       text NOT NULL,
    -- Mastermind's rules, with a format number.
    rules        json NOT NULL,
    days         smallint NOT NULL,
    created_at   timestamptz NOT NULL,
    -- Null once the duel is over.
    deadline     timestamptz,
    -- One of its games has ended, and the status and the sides do not show that yet.
    is_unsettled boolean NOT NULL DEFAULT false,
    -- The latest offer to play again.
    rematch_id   uuid REFERENCES duels DEFERRABLE INITIALLY DEFERRED
);

CREATE INDEX duels_by_deadline ON duels (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX duels_unsettled ON duels (id) WHERE is_unsettled;

-- An open offer has only its creator's side.
CREATE TABLE duel_sides (
    duel_id        uuid NOT NULL REFERENCES duels,
    -- 0 for the creator, and 1 for the opponent.
    seat           smallint NOT NULL,
    player_id      uuid NOT NULL REFERENCES players,
    -- The duel's, repeated so that one index gives a player's list.
    created_at     timestamptz NOT NULL,
    client_id      text,
    -- The code that this side set. An opponent has none until they accept, which makes a challenge of each code.
    code           integer[],
    -- Their latest game on the other side's code.
    game_id        uuid,
    is_awaited     boolean NOT NULL,
    is_winner      boolean NOT NULL,
    has_withdrawn  boolean NOT NULL,
    has_new_result boolean NOT NULL,
    -- The opponent never sees the offer. The creator cannot tell.
    is_hidden      boolean NOT NULL,
    PRIMARY KEY (duel_id, seat)
);

CREATE INDEX duel_sides_by_player ON duel_sides (player_id, is_awaited, created_at, duel_id);
CREATE INDEX duel_sides_waiting ON duel_sides (player_id, is_awaited, created_at, duel_id) WHERE is_awaited OR has_new_result;
CREATE UNIQUE INDEX duel_sides_by_client_id ON duel_sides (player_id, client_id) WHERE client_id IS NOT NULL;

-- +goose StatementBegin
CREATE FUNCTION note_duel_status() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    INSERT INTO account_changes (player_id) SELECT player_id FROM duel_sides WHERE duel_id = NEW.id AND NOT is_hidden;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER note_change AFTER UPDATE OF status, deadline ON duels FOR EACH ROW
    WHEN ((OLD.status, OLD.deadline) IS DISTINCT FROM (NEW.status, NEW.deadline)) EXECUTE FUNCTION note_duel_status();
CREATE TRIGGER note_new_side AFTER INSERT ON duel_sides FOR EACH ROW
    WHEN (NOT NEW.is_hidden) EXECUTE FUNCTION note_account_change();
CREATE TRIGGER note_change AFTER UPDATE ON duel_sides FOR EACH ROW
    WHEN (NOT NEW.is_hidden AND OLD IS DISTINCT FROM NEW) EXECUTE FUNCTION note_account_change();
