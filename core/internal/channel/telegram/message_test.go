package telegram

import (
	"fmt"
	"testing"
)

func TestLinksAndQuotationsAreReadFromEntities(t *testing.T) {
	link := func(offset, length int) string {
		return fmt.Sprintf(`{"type":"text_link","offset":%d,"length":%d,"url":"https://a.example"}`, offset, length)
	}
	for _, c := range []struct{ text, entities, whole, words, quoted string }{
		{"🙂 is this right?", link(6, 4), "🙂 is this (https://a.example) right?", "🙂 is this (https://a.example) right?", ""},
		{"/feeds add Daring Fireball --digest x", link(11, 15), "/feeds add https://a.example --digest x", "/feeds add https://a.example --digest x", ""},
		{"read this", link(5, 4), "read this (https://a.example)", "read this (https://a.example)", ""},
		{"why? see it now", `{"type":"blockquote","offset":5,"length":10},` + link(9, 2), "why? see it (https://a.example) now", "why?", "see it (https://a.example) now"},
		{"add x.org", `{"type":"code","offset":4,"length":5},` + link(7, 99) + "," + link(-1, 2), "add x.org", "add x.org", ""},
	} {
		got, _ := new(Client).decodeUpdate(fmt.Appendf(nil, `{"update_id":1,"message":{"chat":{"id":6},"caption":%q,"caption_entities":[%s]}}`, c.text, c.entities))
		if got.Text != c.whole || got.Words != c.words || got.Quoted != c.quoted {
			t.Errorf("%q: text %q, words %q, quoted %q", c.text, got.Text, got.Words, got.Quoted)
		}
	}
}
