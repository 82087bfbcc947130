package child

import (
	"fmt"
	"testing"
)

func TestOutputKeepsTheEnds(t *testing.T) {
	for _, c := range []struct {
		head, tail int
		text, want string
	}{
		{3, 3, "abcdef", "abcdef"},
		{3, 3, "abcdefg", "abc\n[1 bytes left out]\nefg"},
		{2, 2, "abcdefghijklmnop", "ab\n[12 bytes left out]\nop"},
		{3, 0, "abcdefg", "abc"},
		{0, 3, "abcdefghijk", "ijk"},
		{2, 2, "aéb", "aéb"},
		{2, 0, "aéb", "a\uFFFD"},
	} {
		whole, byByte := &Output{Head: c.head, Tail: c.tail}, &Output{Head: c.head, Tail: c.tail}
		fmt.Fprint(whole, c.text)
		for i := range len(c.text) {
			fmt.Fprint(byByte, c.text[i:i+1])
		}
		for _, o := range []*Output{whole, byByte} {
			if o.String() != c.want || o.Total() != int64(len(c.text)) {
				t.Errorf("%+v: got %q of %d bytes", c, o, o.Total())
			}
		}
	}
}
