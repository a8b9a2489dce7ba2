package site

import (
	"cmp"
	"time"

	"github.com/mastermind/mastermind/internal/games/game"
)

// ChatMode says where players may chat.
type ChatMode string

// The schema describes each mode.
const (
	ChatEverywhere ChatMode = "EVERYWHERE"
	ChatInRaces    ChatMode = "RACES"
	ChatOff        ChatMode = "OFF"
)

// defaultName is the name of a site whose operator has chosen none.
const defaultName = "Mastermind"

// Settings is what an operator chooses. The zero value of each is its default.
type Settings struct {
	Name string
	// PublicURL is the origin at which players reach the site, as ParsePublicURL writes it.
	// By default it is not known.
	PublicURL string
	// Games are the kinds that may be started. By default all may.
	Games []game.Kind
	Chat  ChatMode
	// IsMembersOnly is implied by a SignUpCode.
	IsMembersOnly bool
	// SignUpCode is a secret.
	SignUpCode string
	// TimeZone is stored in the database, for all nodes. Nil keeps the stored one, which is UTC on a new site.
	TimeZone *time.Location
}

// WithDefaults fills in what was left out, for a server that has these games.
func (s Settings) WithDefaults(games []*game.Definition) Settings {
	s.Name, s.Chat = cmp.Or(s.Name, defaultName), cmp.Or(s.Chat, ChatEverywhere)
	s.IsMembersOnly = s.IsMembersOnly || s.SignUpCode != ""
	if len(s.Games) == 0 {
		for _, definition := range games {
			s.Games = append(s.Games, definition.Kind)
		}
	}
	return s
}
