package play

import (
	"context"
	"strings"
	"unicode"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/mastermind/mastermind/internal/entropy"
	"github.com/mastermind/mastermind/internal/fault"
)

const (
	// inviteAlphabet leaves out 0, 1, I, L, O and U, which people misread.
	inviteAlphabet = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
	// inviteLength gives 49 bits: too many to guess, or to draw twice.
	inviteLength = 10
)

func newInviteCode() string {
	random := entropy.Rand()
	code := make([]byte, inviteLength)
	for i := range code {
		code[i] = inviteAlphabet[random.IntN(len(inviteAlphabet))]
	}
	return string(code)
}

// parseInviteCode returns a typed or pasted code in its stored form, and
// whether it could be a code at all.
func parseInviteCode(typed string) (string, bool) {
	code := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(typed))
	return code, len(code) == inviteLength && strings.Trim(code, inviteAlphabet) == ""
}

// invitedTo returns the id of the race with an invite code, or nil.
func (e *Engine) invitedTo(ctx context.Context, typed string) (*uuid.UUID, error) {
	code, ok := parseInviteCode(typed)
	if code == "" {
		return nil, fault.Input("inviteCode", "The invite code is blank.")
	}
	if !ok {
		return nil, nil
	}
	ids, err := queryRows(ctx, e.db, pgx.RowTo[uuid.UUID], `SELECT id FROM races WHERE invite_code = $1`, code)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return &ids[0], nil
}
