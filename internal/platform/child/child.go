// Package child starts a program that is set to be signalled when this process ends.
package child

import (
	"os"
	"os/exec"
	"runtime"
)

// Process is a program that has been started.
type Process struct {
	*os.Process
	// Exited is closed when the program has ended. Err is then what exec.Cmd.Wait returned.
	Exited <-chan struct{}
	Err    error
}

// Start starts a command from a thread that outlives it. Linux sends a child its Pdeathsig when the
// starting thread ends, not the process, and hashing a password ends the thread that did it.
func Start(cmd *exec.Cmd) (*Process, error) {
	started, exited := make(chan error), make(chan struct{})
	p := &Process{Exited: exited}
	go func() {
		defer close(exited)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread() // Ending the thread would signal any other child that it has started.
		err := cmd.Start()
		if started <- err; err == nil {
			p.Err = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	p.Process = cmd.Process
	return p, nil
}

// Stop sends a signal, waits until the program has ended, and returns Err.
func (p *Process) Stop(signal os.Signal) error {
	_ = p.Signal(signal) // It may have ended already.
	<-p.Exited
	return p.Err
}
