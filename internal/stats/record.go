package stats

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/mastermind/mastermind/internal/game"
)

// GameResult is a game that has just ended.
type GameResult struct {
	GameID   uuid.UUID
	PlayerID uuid.UUID
	Kind     game.Kind
	// Difficulty is nil for custom rules.
	Difficulty *game.Difficulty
	InRace     bool
	Status     game.Status
	At         time.Time
	ElapsedMs  int
	// Guesses is zero in a game that has none.
	Guesses int
	Score   int
}

// RaceResult is a race that has just finished.
type RaceResult struct {
	Kind game.Kind
	// Difficulty is nil for custom rules.
	Difficulty *game.Difficulty
	IsRated    bool
	At         time.Time
	Placings   []Placing
}

// Placing is how one player did in a race.
type Placing struct {
	PlayerID uuid.UUID
	Rank     int
	IsWinner bool
	IsBot    bool
}

// Record counts games, and a race if one is given, in the transaction that
// ends them. It returns each player's change of rating if the race is rated.
// Bots and deleted players are passed over.
//
// It locks the players' rows, which come last in the order of locks, so call
// it once, as the last step of a READ COMMITTED transaction. It takes two round
// trips however many results there are.
func (s *Service) Record(ctx context.Context, tx pgx.Tx, games []GameResult, race *RaceResult) (map[uuid.UUID]int, error) {
	var owners []owner
	for _, result := range games {
		owners = append(owners, owner{result.PlayerID, result.Kind})
	}
	people := race.people()
	for _, placing := range people {
		owners = append(owners, owner{placing.PlayerID, race.Kind})
	}
	if len(owners) == 0 {
		return nil, nil
	}
	sheets, err := s.lockSheets(ctx, tx, owners)
	if err != nil {
		return nil, fmt.Errorf("lock statistics: %w", err)
	}

	// Streaks depend on the order of a player's games.
	for _, result := range slices.SortedStableFunc(slices.Values(games), func(a, b GameResult) int { return a.At.Compare(b.At) }) {
		for _, tally := range sheets[owner{result.PlayerID, result.Kind}].tallies(result.Difficulty) {
			tally.countGame(result)
		}
	}
	var changes map[uuid.UUID]int
	if len(people) > 0 {
		changes = countRace(sheets, race, people)
	}

	if err := saveSheets(ctx, tx, sheets); err != nil {
		return nil, fmt.Errorf("save statistics: %w", err)
	}
	return changes, nil
}

// people returns the placings that count: none unless two people took part.
func (r *RaceResult) people() []Placing {
	if r == nil {
		return nil
	}
	people := slices.DeleteFunc(slices.Clone(r.Placings), func(p Placing) bool { return p.IsBot })
	if len(people) < 2 {
		return nil
	}
	return people
}

func countRace(sheets map[owner]*sheet, race *RaceResult, people []Placing) map[uuid.UUID]int {
	rivals := make([]rival, len(people))
	for i, placing := range people {
		sheet := sheets[owner{placing.PlayerID, race.Kind}]
		for _, tally := range sheet.tallies(race.Difficulty) {
			tally.countRace(sheet.definition, placing.IsWinner, race.At)
		}
		rivals[i] = rival{sheet.rating(), placing.Rank}
	}
	if !race.IsRated {
		return nil
	}
	changes := map[uuid.UUID]int{}
	for i, change := range ratingChanges(rivals) {
		id := people[i].PlayerID
		if sheet := sheets[owner{id, race.Kind}]; sheet.player.counts {
			sheet.changeRating(change, race.At)
			changes[id] = change
		}
	}
	return changes
}
