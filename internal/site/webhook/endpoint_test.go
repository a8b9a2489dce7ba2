package webhook

import (
	"net/http"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// inMemory is a receiver that no network leads to.
type inMemory func(*http.Request)

func (receive inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	receive(r)
	return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}, nil
}

func FuzzAnAcceptedEndpointPostsWhatAReceiverWithTheSameSecretVerifies(f *testing.F) {
	secret := strings.Repeat("Zebra+/0", 4)
	f.Add(" https://u:Zebra@a.example/hook?k=Zebra ", "whsec_"+secret+"\n")
	f.Add("http://[::1]:3000", secret)
	f.Add("https://u:Zebra%@a", "Zebra")
	f.Fuzz(func(t *testing.T, url, secret string) {
		endpoint, err := NewEndpoint(url, secret)
		if err != nil {
			if strings.Contains(err.Error(), "Zebra") {
				t.Errorf("the error quotes a secret: %v", err)
			}
			return
		}
		receiver, err := standardwebhooks.NewWebhook(strings.TrimSpace(secret))
		if err != nil {
			t.Fatal(err)
		}
		m := message{id: "msg_1", body: []byte(`{"events":[]}`)}
		var header http.Header
		endpoint.client.Transport = inMemory(func(r *http.Request) { header = r.Header })
		if err := endpoint.post(t.Context(), m); err != nil {
			t.Fatalf("cannot post to %q: %v", url, err)
		}
		if err := receiver.Verify(m.body, header); err != nil {
			t.Error(err)
		}
	})
}
