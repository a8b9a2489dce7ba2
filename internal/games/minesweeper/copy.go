package minesweeper

import "slices"

// Copy implements engine.BuiltIn.
func (Game) Copy(s *State) State {
	copied := *s
	copied.Open, copied.Flags = slices.Clone(s.Open), slices.Clone(s.Flags)
	copied.Hit, copied.History = slices.Clone(s.Hit), slices.Clone(s.History)
	return copied
}

// Rewind implements engine.BuiltIn.
func (Game) Rewind(s *State) State {
	dealt := State{Opening: s.Opening, Open: s.Rules.newSet(), Flags: s.Rules.newSet(), KeepsHistory: s.KeepsHistory}
	if s.Opening != nil {
		dealt.Mines = s.Mines
	}
	return dealt
}

// Puzzle implements engine.LateDealer. A copy of a solo game begins with an opening, as a race does.
func (Game) Puzzle(s *State) (State, bool) {
	opening := s.Opening
	if opening == nil && s.Mines != nil {
		opening = s.findOpening()
	}
	return State{Mines: s.Mines, Opening: opening, Open: s.Rules.newSet(), Flags: s.Rules.newSet()}, opening != nil
}

// findOpening picks the opening for a copy of a solo game. The first reveal is not stored,
// but it was one of the open zeros. This prefers a zero from which logic clears the board,
// so that a board that needed no guess still needs none.
func (s *State) findOpening() (opening *int) {
	f, tried := s.field(), s.Rules.newSet()
	logic := newSweep(f)
	for cell := range s.Rules.size() {
		if !s.Open.has(cell) || tried.has(cell) || f.countAround(cell, f.mines) > 0 {
			continue
		}
		if logic.restart(cell); logic.deduce() {
			return &cell
		}
		if f.flood(cell, tried); opening == nil {
			opening = &cell
		}
	}
	return opening
}
