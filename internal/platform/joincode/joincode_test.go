package joincode

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, typed := range []string{New(10), "abcde-fghjk", " ＡＢＣＤＥ fghjk\u200b", "ABCDE\x00GHJK", "\xff", ""} {
		f.Add(typed)
	}
	stored := regexp.MustCompile(`^[2-9A-HJKMNP-TV-Z]{10}$`)
	f.Fuzz(func(t *testing.T, typed string) {
		code, ok := Parse(typed, 10)
		if ok != stored.MatchString(code) {
			t.Fatalf("%q gives %q, %v", typed, code, ok)
		}
		if !ok {
			return
		}
		if again, _ := Parse(strings.ToLower(code[:5]+" - "+code[5:]), 10); again != code {
			t.Fatalf("%q retyped is %q", code, again)
		}
	})
}

func TestACodeIsReadAsItIsTypedOrPasted(t *testing.T) {
	for _, typed := range []string{"k7m2xq", " K7M–2XQ\n", "Ｋ７Ｍ\u200b2XQ", "K7\ufe0fM 2\ufe0fXQ"} {
		if code, ok := Parse(typed, 6); !ok || code != "K7M2XQ" {
			t.Errorf("%+q gives %q, %v", typed, code, ok)
		}
	}
}
