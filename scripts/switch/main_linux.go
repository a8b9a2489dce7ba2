// Switch joins the hosts of scripts/network, and delays every frame between them. Not every kernel
// has netem, which could do the same.
//
//	switch DELAY NAME...
//
// It makes a TAP device of each name, closes its output once they are there, and runs until it is killed.
package main

import (
	"log"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

type frame struct {
	from  *os.File
	bytes []byte
	due   time.Time
}

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: switch DELAY NAME...")
	}
	delay, err := time.ParseDuration(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	var ports []*os.File
	frames := make(chan frame, 1<<16)
	for _, name := range os.Args[2:] {
		port, err := openTAP(name)
		if err != nil {
			log.Fatal(err)
		}
		ports = append(ports, port)
		go receive(port, delay, frames)
	}
	os.Stdout.Close()
	forward(frames, ports)
}

func openTAP(name string) (*os.File, error) {
	request, err := unix.NewIfreq(name)
	if err != nil {
		return nil, err
	}
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	request.SetUint16(unix.IFF_TAP | unix.IFF_NO_PI)
	err = unix.IoctlIfreq(fd, unix.TUNSETIFF, request)
	return os.NewFile(uintptr(fd), name), err
}

func receive(port *os.File, delay time.Duration, frames chan<- frame) {
	for buffer := make([]byte, 1<<16); ; {
		n, err := port.Read(buffer)
		if err != nil {
			log.Fatal(err)
		}
		frames <- frame{port, append([]byte(nil), buffer[:n]...), time.Now().Add(delay)}
	}
}

// forward sends each frame to the port where its destination was last seen, or else to all others.
func forward(frames <-chan frame, ports []*os.File) {
	type address [6]byte
	portOf := map[address]*os.File{}
	runtime.LockOSThread()
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0)
	for f := range frames {
		// Go's own timers are no finer than a millisecond.
		for time.Until(f.due) > 0 {
			_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(time.Until(f.due)))), nil)
		}
		portOf[address(f.bytes[6:])] = f.from
		known := portOf[address(f.bytes)]
		for _, port := range ports {
			if port == known || (known == nil && port != f.from) {
				_, _ = port.Write(f.bytes) // A host that is not up yet loses the frame.
			}
		}
	}
}
