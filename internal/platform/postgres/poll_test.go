package postgres

import "testing"

func TestAPollThatNeverEndsLosesItsTurn(t *testing.T) {
	var db DB
	endLate := db.TurnToPoll()
	end := db.TurnToPoll()
	endLate() // It must not end the second's turn again.
	end()
	if !db.polling.TryLock() {
		t.Error("a turn is still held")
	}
}
