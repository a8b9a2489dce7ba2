package account

import (
	"strings"
	"testing"
)

func FuzzOnlyAWholeServerKeyOpens(f *testing.F) {
	key := strings.Repeat("Zebra", 7)
	f.Add(" "+key+"\n,"+key+"2,", key)
	f.Add("Zebra,", "")
	f.Fuzz(func(t *testing.T, flag, token string) {
		keys, err := ParseServerKeys(strings.Split(flag, ","))
		if err != nil && strings.Contains(err.Error(), "Zebra") {
			t.Errorf("the error quotes a key: %v", err)
		}
		if newServerKeys(keys).has(token) && (len(token) < minServerKeyBytes || !strings.Contains(flag, token)) {
			t.Errorf("%q opens %q", token, flag)
		}
	})
}
