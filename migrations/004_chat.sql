-- +goose Up

-- A room gets its row with its first message. Its id is the site room's or a race's.
CREATE TABLE chat_rooms (
    id            uuid PRIMARY KEY,
    -- Counted here, under the row's lock, because values of a database sequence commit out of order.
    last_sequence bigint NOT NULL
);

CREATE TABLE chat_messages (
    room_id   uuid NOT NULL REFERENCES chat_rooms,
    sequence  bigint NOT NULL,
    id        uuid NOT NULL,
    author_id uuid NOT NULL REFERENCES players,
    client_id text COLLATE "C",
    text      text NOT NULL,
    sent_at   timestamptz NOT NULL,
    PRIMARY KEY (room_id, sequence)
);

-- Also finds all of an author's messages. Nulls are distinct.
CREATE UNIQUE INDEX chat_messages_client_id ON chat_messages (author_id, room_id, client_id);
CREATE INDEX chat_messages_by_age ON chat_messages (sent_at);
