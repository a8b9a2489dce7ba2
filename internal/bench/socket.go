package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const maxMessageBytes = 16 << 20

// socket is one subscription over graphql-transport-ws.
type socket struct{ conn *websocket.Conn }

type message struct {
	Type    string `json:"type"`
	ID      string `json:"id,omitempty"`
	Payload any    `json:"payload,omitempty"`
}

// subscribe opens a socket as the client, and decodes the first result into first.
func (c *client) subscribe(query string, variables vars, first any) (*socket, error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	//nolint:bodyclose // The library owns the response's body.
	conn, _, err := websocket.Dial(ctx, c.endpoint.String(), &websocket.DialOptions{
		Subprotocols: []string{"graphql-transport-ws"},
	})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxMessageBytes)
	s := &socket{conn: conn}
	params := vars{}
	if c.session.AccessToken != "" {
		params["Authorization"] = "Bearer " + c.session.AccessToken
	}
	if err = wsjson.Write(ctx, conn, message{Type: "connection_init", Payload: params}); err == nil {
		err = wsjson.Read(ctx, conn, &message{})
	}
	if err == nil {
		err = wsjson.Write(ctx, conn, message{Type: "subscribe", ID: "1", Payload: request{query, variables}})
	}
	if err == nil {
		_, err = s.next(ctx, first)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// next decodes the next result into result, and returns when it arrived.
func (s *socket) next(ctx context.Context, result any) (time.Time, error) {
	for {
		var payload json.RawMessage
		received := message{Payload: &payload}
		if err := wsjson.Read(ctx, s.conn, &received); err != nil {
			return time.Time{}, err
		}
		at := time.Now()
		switch received.Type {
		case "next":
			return at, decodeResult(payload, result)
		case "error":
			return at, decodeResult(fmt.Appendf(nil, `{"errors":%s}`, payload), result)
		case "complete":
			return at, wrongReply("the subscription ended by itself")
		case "ping":
			if err := wsjson.Write(ctx, s.conn, message{Type: "pong"}); err != nil {
				return at, err
			}
		}
	}
}

func (s *socket) close() { _ = s.conn.CloseNow() }
