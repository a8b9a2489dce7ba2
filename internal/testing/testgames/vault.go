// Package testgames has two games that tests add to a server, as a user of the root package would.
// Their secrets are long random words, so that a test can look for them in any text.
package testgames

import (
	"math/rand/v2"
	"strings"

	"github.com/mastermind/mastermind/game"
)

const wordLength = 12

func randomWord(random *rand.Rand) string {
	letters := make([]byte, wordLength)
	for i := range letters {
		letters[i] = byte('a' + random.IntN(26))
	}
	return string(letters)
}

// Vault is won by naming its password. It is ranked by guesses, and has undo.
type Vault struct{}

// VaultRules may be changed by players.
type VaultRules struct {
	Tries int `json:"tries"`
	// Padding is how many bytes are added to each view, for tests of the limits on a result.
	Padding int `json:"padding,omitempty"`
}

// Check implements game.Checker.
func (r VaultRules) Check() error {
	if r.Tries < 1 || r.Tries > 20 || r.Padding < 0 || r.Padding > 60_000 {
		return game.Refuse("ODD_VAULT", "A vault allows 1 to 20 tries.")
	}
	return nil
}

// VaultState is one player's vault.
type VaultState struct {
	game.Base[VaultRules]
	Password string   `json:"password"`
	Tried    []string `json:"tried"`
}

// Answer is the move of both games.
type Answer struct {
	Word string `json:"word"`
}

// VaultView shows a stranger only how many tries are left.
type VaultView struct {
	TriesLeft int      `json:"triesLeft"`
	Tried     []string `json:"tried,omitempty"`
	Password  string   `json:"solution,omitempty"`
	Padding   string   `json:"padding,omitempty"`
}

// Spec implements game.Game.
func (Vault) Spec() game.Spec[VaultRules] {
	return game.Spec[VaultRules]{
		Kind: "VAULT", Name: "The Vault", Ranking: game.ByGuesses,
		Easy: VaultRules{Tries: 12}, Normal: VaultRules{Tries: 10}, Hard: VaultRules{Tries: 3},
	}
}

// Deal implements game.Game.
func (Vault) Deal(_ VaultRules, _ game.Mode, random *rand.Rand) VaultState {
	return VaultState{Password: randomWord(random)}
}

// Play implements game.Game.
func (Vault) Play(s *VaultState, move Answer, _ game.Turn) error {
	if len(move.Word) != wordLength {
		return game.Refuse("WRONG_LENGTH", "A password has 12 letters.")
	}
	s.Tried = append(s.Tried, move.Word)
	if move.Word == s.Password {
		s.End = game.Solved
	} else if len(s.Tried) == s.Rules.Tries {
		s.End = game.Failed
	}
	return nil
}

// Undo implements game.Undoer.
func (Vault) Undo(s *VaultState) error {
	if len(s.Tried) == 0 {
		return game.Refuse("NOTHING_TRIED", "There is no try to take back.")
	}
	s.Tried = s.Tried[:len(s.Tried)-1]
	return nil
}

// Progress implements game.Game.
func (Vault) Progress(s *VaultState) game.Progress { return game.Progress{Guesses: len(s.Tried)} }

// View implements game.Game.
func (Vault) View(s *VaultState, viewer game.Viewer) VaultView {
	view := VaultView{TriesLeft: s.Rules.Tries - len(s.Tried), Padding: strings.Repeat(".", s.Rules.Padding)}
	if viewer.SeesMoves() {
		view.Tried = s.Tried
	}
	if viewer.SeesSolution() {
		view.Password = s.Password
	}
	return view
}
