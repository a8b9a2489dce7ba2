package live

import (
	"bytes"
	"errors"
	"net"
	"net/url"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
)

// recorder is a feed that only keeps what it hears.
type recorder struct {
	feed
	keys    []string
	changes [][]byte
}

func (r *recorder) hear(key string, change []byte) {
	r.keys, r.changes = append(r.keys, key), append(r.changes, change)
}

func FuzzAChangeIsHeardWholeWhateverPrecedesIt(f *testing.F) {
	f.Add("", []byte(`{"format":1}`))
	f.Add("? +race:a race:b=e30 race:c=!", []byte{0, ' ', '=', 0xff})
	f.Add("= : + other:", bytes.Repeat([]byte{1}, maxNotifiedChange+1))
	f.Fuzz(func(t *testing.T, before string, change []byte) {
		hub, heard := NewHub(nil, nil, nil), &recorder{}
		hub.feeds["race"] = heard
		hub.outbox.add("race:a-1", change)
		words := changeWords("race:a-1", hub.outbox.take().changes["race:a-1"])
		hub.carrier.(*notifier).hear("other-node " + before + " " + strings.Join(words, " "))
		if len(change) > maxNotifiedChange {
			change = nil
		}
		if last := len(heard.keys) - 1; last < 0 || heard.keys[last] != "a-1" || !bytes.Equal(heard.changes[last], change) {
			t.Errorf("heard %q with %q", heard.keys, heard.changes)
		}
	})
}

// noNetwork notes the addresses that it is asked for, and reaches none.
type noNetwork struct{ asked []string }

var errNoNetwork = errors.New("no network")

func (n *noNetwork) Dial(_, address string) (net.Conn, error) {
	n.asked = append(n.asked, address)
	return nil, errNoNetwork
}

func FuzzTheLibraryTakesEachAcceptedNATSURLAndDialsNoPassword(f *testing.F) {
	for _, urls := range []string{
		"nats://u:Zebra@a:4222, tls://u:Zebra@b", "a,b:1", "wss://Zebra@[::1]/", "nats://u:1,Zebra@a", "nats://u:1/Zebra@a", ",",
	} {
		f.Add(urls)
	}
	f.Fuzz(func(t *testing.T, urls string) {
		if !areNATSURLs(urls) {
			return
		}
		var network noNetwork
		_, err := nats.Connect(urls, nats.SetCustomDialer(&network), nats.SkipHostLookup(), nats.DontRandomize())
		if _, isQuoted := errors.AsType[*url.Error](err); isQuoted || len(network.asked) == 0 {
			t.Fatalf("the library refuses %q: %v", urls, err)
		}
		for _, address := range network.asked {
			if strings.Contains(address, "@") || strings.HasPrefix(address, ":") {
				t.Errorf("%q dials %q", urls, address)
			}
		}
	})
}
