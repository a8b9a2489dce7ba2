-- +goose Up

-- Every change to a tournament, its rounds or its entrants first locks its row here.
CREATE TABLE tournaments (
    id             uuid PRIMARY KEY,
    host_id        uuid NOT NULL REFERENCES players,
    group_id       uuid REFERENCES groups,
    created_at     timestamptz NOT NULL,
    starts_at      timestamptz,
    -- When next_round will open by itself. Both are null if the host must open it.
    next_opens_at  timestamptz,
    -- When the clock next changes it. It is null once the tournament is over.
    due_at         timestamptz,
    next_round     integer,
    break_seconds  integer,
    -- The version that clients see adds those of its challenges.
    version        integer NOT NULL DEFAULT 1,
    -- Rises with every change to the standings.
    roster_version integer NOT NULL DEFAULT 1,
    -- How many entrants are IN. Triggers keep it.
    player_count   integer NOT NULL DEFAULT 0,
    -- True if the entrants' points must be worked out again.
    needs_scoring  boolean NOT NULL DEFAULT false,
    -- True if it finishes as soon as its open round has closed.
    is_ending      boolean NOT NULL DEFAULT false,
    status         text NOT NULL DEFAULT 'LOBBY',
    -- Null once a moderator or the host's deletion has removed it.
    name           text,
    join_code      text COLLATE "C" NOT NULL UNIQUE,
    client_id      text,
    -- Those of its rounds. A binary that lacks one leaves the tournament alone.
    kinds          text[] NOT NULL
) WITH (fillfactor = 70);

-- Ids rise with the time of creation.
CREATE INDEX tournaments_by_host ON tournaments (host_id, id);
CREATE INDEX tournaments_by_group ON tournaments (group_id, id) WHERE group_id IS NOT NULL;
CREATE INDEX tournaments_open ON tournaments (group_id, id) WHERE group_id IS NOT NULL AND due_at IS NOT NULL;
CREATE UNIQUE INDEX tournaments_client_id ON tournaments (client_id, host_id) WHERE client_id IS NOT NULL;
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_busy ON tournaments (id) WHERE status = 'ROUND' OR needs_scoring;

CREATE TABLE tournament_rounds (
    tournament_id uuid NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    -- These two are null until it opens, and change if it opens again.
    challenge_id  uuid REFERENCES challenges,
    opens_at      timestamptz,
    number        integer NOT NULL,
    seconds       integer NOT NULL,
    -- These two are stored once it has closed. Until then its challenge has them.
    started       integer NOT NULL DEFAULT 0,
    finished      integer NOT NULL DEFAULT 0,
    is_closed     boolean NOT NULL DEFAULT false,
    is_spoiled    boolean NOT NULL DEFAULT false,
    kind          text COLLATE "C" NOT NULL,
    rules         json NOT NULL,
    PRIMARY KEY (tournament_id, number)
);

-- Every challenge that a tournament has dealt, including those of spoiled rounds that have opened again.
CREATE TABLE tournament_challenges (
    challenge_id  uuid PRIMARY KEY REFERENCES challenges,
    tournament_id uuid NOT NULL REFERENCES tournaments ON DELETE CASCADE
);

CREATE INDEX tournament_challenges_by_tournament ON tournament_challenges (tournament_id);

CREATE TABLE entrants (
    tournament_id   uuid NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id       uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    -- On the database's clock, like the departures that it is compared with.
    joined_at       timestamptz NOT NULL DEFAULT now(),
    -- Orders the entrants of one tournament by when they joined.
    arrival         integer NOT NULL,
    points          integer NOT NULL DEFAULT 0,
    -- IN, or why they are not in the standings: LEFT, REMOVED by a host, or BANNED from the site.
    state           text NOT NULL DEFAULT 'IN',
    -- They LEFT only by leaving the tournament's group, and so are back IN if they return to it.
    left_with_group boolean NOT NULL DEFAULT false,
    -- They were out of the standings when the points were last worked out, and so got none.
    is_unscored     boolean NOT NULL DEFAULT false,
    -- By the round's number. Rounds past its end gave 0.
    round_points    integer[] NOT NULL DEFAULT '{}',
    -- The challenges in which they were faster than a person can play. Those attempts stay withdrawn.
    fouls           uuid[] NOT NULL DEFAULT '{}',
    PRIMARY KEY (tournament_id, player_id)
) WITH (fillfactor = 70);

CREATE INDEX entrants_by_player ON entrants (player_id, tournament_id);

-- A statement that changes no count leaves the tournament's row alone, and so needs no lock on it.
-- +goose StatementBegin
CREATE FUNCTION count_entrants() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    came uuid[];
    went uuid[];
    change record;
BEGIN
    IF TG_OP <> 'DELETE' THEN
        came := ARRAY(SELECT tournament_id FROM new_rows WHERE state = 'IN');
    END IF;
    IF TG_OP <> 'INSERT' THEN
        went := ARRAY(SELECT tournament_id FROM old_rows WHERE state = 'IN');
    END IF;
    FOR change IN
        SELECT id, sum(n) AS n FROM (SELECT unnest(came), 1 UNION ALL SELECT unnest(went), -1) counted (id, n)
        GROUP BY id HAVING sum(n) <> 0 ORDER BY id
    LOOP
        UPDATE tournaments SET player_count = player_count + change.n WHERE id = change.id;
    END LOOP;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER count_inserted AFTER INSERT ON entrants REFERENCING NEW TABLE new_rows EXECUTE FUNCTION count_entrants();
CREATE TRIGGER count_updated AFTER UPDATE ON entrants REFERENCING OLD TABLE old_rows NEW TABLE new_rows EXECUTE FUNCTION count_entrants();
CREATE TRIGGER count_deleted AFTER DELETE ON entrants REFERENCING OLD TABLE old_rows EXECUTE FUNCTION count_entrants();
