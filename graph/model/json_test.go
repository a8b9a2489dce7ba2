package model

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/mastermind/mastermind/internal/platform/fault"
)

func FuzzAJSONArgumentIsRefusedOrKeepsItsValue(f *testing.F) {
	for _, text := range []string{
		`{"b":[1,4.0,2.5,1e3,null],"a":"<é>"}`, `{"__typename":"R","a":{"__typename":1}}`, `"\u0000"`, strings.Repeat("[", 17) + strings.Repeat("]", 17),
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var want, given, got any
		decoder := json.NewDecoder(bytes.NewReader(text))
		if decoder.UseNumber(); json.Unmarshal(text, &want) != nil || decoder.Decode(&given) != nil {
			return
		}
		compact, err := UnmarshalJSON(given)
		if err != nil {
			if fault.CodeOf(err) == fault.Internal {
				t.Fatal(err)
			}
			return
		}
		if object, ok := want.(map[string]any); ok {
			delete(object, "__typename")
		}
		if len(compact) > MaxJSONBytes || json.Unmarshal(compact, &got) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s became %s", text, compact)
		}
	})
}
