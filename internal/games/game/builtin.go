package game

// BuiltIn is what a built-in game has beyond the public contract, because of its typed fields and
// of the games that releases have stored. Its View is a pointer to a struct that embeds Header, its
// Rules implement Rules, and its Move implements Move, encoding.BinaryMarshaler and
// encoding.BinaryUnmarshaler. A stranger's view, apart from its Header, must survive JSON: see Public.
type BuiltIn[S, M any] interface {
	// Check returns an error for a loaded state on which another method could panic.
	Check(state *S) error
	// Copy returns a state that can be changed without changing this one. They may share what no
	// method changes in place.
	Copy(state *S) S
	// Rewind returns the state as it was dealt, with an empty Base. An added game's row keeps a
	// copy of that instead.
	Rewind(state *S) S
	// Repeats reports whether an ended game has already accepted this move. It recognises the
	// retry of a typed mutation that carries no move number.
	Repeats(state *S, move M) bool
	// Exported returns the GraphQL fragment that selects the game's own part of a player's export.
	// It leaves out what can be worked out.
	Exported() string
}

// Hinter is a built-in game that gives hints. A hint is not a move, and has no number.
type Hinter[S any] interface {
	// IsHinted reports whether the latest move has had its hint, so that asking is a retry.
	IsHinted(state *S) bool
	Hint(state *S, turn Turn) error
}

// LateDealer is a built-in game that may lay out its puzzle during play.
type LateDealer[S any] interface {
	// Puzzle replaces Rewind for a copy of the puzzle. It returns false if there is none yet.
	Puzzle(state *S) (S, bool)
}

// Adjuster is a built-in game with a setting whose default depends on the others.
type Adjuster[R any] interface {
	// Adjust gets a preset with some settings overridden, and tells those by their JSON keys.
	Adjust(rules R, isGiven func(key string) bool) R
}

// Override replaces a setting of a preset if the player gave one.
func Override[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}
