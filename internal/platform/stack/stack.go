// Package stack keeps goroutines' stacks cheap. Go starts each small, doubles it by
// copying whenever it runs out, and shrinks it only in later collections.
package stack

// Reserve grows a new goroutine's stack to what a call or a query needs, in one
// step and while there is nothing to copy.
//
//go:noinline
func Reserve() {
	if never { // The frame has the room all the same, and clearing it would take microseconds.
		var room [12 << 10]byte
		keep(room[:])
	}
}

// never is a variable, so that the compiler keeps the code that it guards.
var never bool

//go:noinline
func keep([]byte) {}

// Borrow runs work on another goroutine's stack, and waits for it. It is for
// goroutines that will idle afterwards, and should stay small.
func Borrow(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		Reserve()
		work()
	}()
	<-done
}
