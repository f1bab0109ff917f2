package report

import (
	"bytes"
	"encoding/json"
	"testing"
)

func FuzzIndenterAgreesWithStandardLibrary(f *testing.F) {
	for _, seed := range []string{`{"a":[],"b":{},"c":[1,{"d":null}]}`, `["\\","\\\"","a,b:{[",""]`, `1`, `[[[]]]`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var compact, want, got bytes.Buffer
		if json.Compact(&compact, data) != nil || json.Indent(&want, compact.Bytes(), "", "  ") != nil {
			t.Skip()
		}
		if _, err := (indenter{&got}).Write(compact.Bytes()); err != nil || got.String() != want.String() {
			t.Errorf("got %q, %v; want %q", &got, err, &want)
		}
	})
}
