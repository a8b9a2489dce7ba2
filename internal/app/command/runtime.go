package command

import (
	"os"
	"runtime"
)

// ballast makes the heap look larger to the garbage collector. A node's own heap is tiny, so
// the collector would otherwise run after every few megabytes of garbage. The ballast is never
// written to, so it takes no real memory. A higher GOGC would waste memory when many sockets
// make the heap large.
var ballast []byte //nolint:unused // It only has to be reachable.

// tuneRuntime fits Go's runtime to a server.
func tuneRuntime() {
	ballast = make([]byte, 64<<20)
	runtime.MemProfileRate *= 16 // At the default, sampling for the heap profile takes 1% of the CPU.
	// Go lets a busy goroutine run for 10 ms before another gets its turn. With a
	// thread to spare, moves need not wait that long behind a password's hash.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	}
}
