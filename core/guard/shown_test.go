package guard

import (
	"strings"
	"testing"
)

func TestAMessageShowsOnlyWhatIsPlainlyNoSecret(t *testing.T) {
	for query, secret := range map[string]string{
		"id=KEY": hex32, "user=KEY&format=rss": hex32, "u=KEY": "correcthorse", "KEY": "opensesame", "pin=KEY": "4711", "id=KEY&page=2": "84629175530284", "q=KEY": hex32,
		"tag=KEY": "qwhzkrpfmdlxbvtnc", "code=KEY": "8f3a-22b1", "email=KEY": "ann%40a.org", "list=KEY": "PL" + random(32), "channel_id=KEY": hex32, "type=KEY": "a1b2c3d4e5",
	} {
		address := "https://a.org/f?" + query
		if got := ShownAddress(strings.Replace(address, "KEY", secret, 1)); got != strings.Replace(address, "KEY", AddressMark, 1) || ShownAddress(got) != got {
			t.Errorf("%s with %s became %s", query, secret, got)
		}
	}
	for _, query := range []string{
		"format=RSS", "feed=rss2&cat=12", "rss", "1", "id=4711", "channel_id=UCsBjURrPoezykLs9EqgamOA", "q=sqlite3&points=100", "q=caf%C3%A9+2026&hl=en-US&ceid=US:en",
		"title=Special:RecentChanges&feed=atom", "search_query=cat:cs.AI&sortBy=submittedDate", "show=" + hex32 + PublicMark,
	} {
		if address := "https://a.org/f?" + query; ShownAddress(address) != address {
			t.Errorf("%s became %s", query, ShownAddress(address))
		}
	}
}
