package guard

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const hex32 = "9f8a7c01d2e4b6a3" + "5f0c1d2e3b4a6978"

func TestAnAddressLosesItsLogin(t *testing.T) {
	for address, secret := range map[string]string{
		"https://ann:KEY@a.org/feed": "pw", "https://ann:KEY@a.org/f%zz": "p/w?d", "https://KEY@a.org/": "k3" + random(20), "https://a.org/f?tag=go&access_token=KEY": "abc",
		"https://a.org/p/KEY/rss": "3f2504e0-4f89-11d3-9a0c-0305e82c3301", "https://a.org/feed/KEY.xml": "9f8a7c01d2e4b6a35f", "https://a.org/f?KEY": "9f8a7c01d2",
		"https://a.org/.rss?feed=KEY&user=ann": "9f8a7c01d2e4b6a35f", "https://a.org/rss/show?auth=KEY": "a-b_c", "https://a.org/KEY": "Xq-3Zr_Tb7Lk-Pw9_Hd2Vn", "a.org/f?key=KEY": "abc",
		"https://a.org/f?id=KEY": hex32, "https://a.org/f?user=KEY": hex32, "https://a.org/f/KEY.rss": hex32 + "." + random(30), "https://ann:KEY@a.org/" + hex32 + "#public": "pw",
		"https://a.org/f?id=" + hex32 + "&token=KEY#public": "abc",
	} {
		whole, want := strings.Replace(address, "KEY", secret, 1), strings.Replace(address, "KEY", AddressMark, 1)
		if got := Address(whole); got != want || strings.Join(AddressSecrets(whole), " ") != secret || Address(got) != got {
			t.Errorf("%s became %s, with the secrets %q", whole, got, AddressSecrets(whole))
		}
	}
}

func TestANameWithANumberIsNoLogin(t *testing.T) {
	for _, name := range []string{"BaldursGate3Builds", "formula1technical", "Windows10Debloater", "Warhammer40kLore", "2westerneuropeans"} {
		if address := "https://a.org/r/" + name + "/.rss"; Address(address) != address {
			t.Errorf("%s became %s", address, Address(address))
		}
	}
	source := rand.New(rand.NewPCG(1, 2))
	const small = "0123456789abcdefghijklmnopqrstuvwxyz"
	for _, alphabet := range []string{small[:16], small, small + strings.ToUpper(small[10:])} {
		taken := 0
		for range 20_000 {
			value := make([]byte, 16)
			for i := range value {
				value[i] = alphabet[source.IntN(len(alphabet))]
			}
			if isName(string(value)) {
				taken++
			}
		}
		if t.Logf("%d characters: %d of 20,000 taken for names", len(alphabet), taken); taken > 50 {
			t.Fail()
		}
	}
}

func TestAPublicAddressStays(t *testing.T) {
	for _, address := range []string{
		"https://www.youtube.com/feeds/videos.xml?channel_id=UCsBjURrPoezykLs9EqgamOA", "https://hnrss.org/newest?q=sqlite3&points=100", "https://a.org/?feed=rss2&author=ann",
		"https://medium.com/feed/@ann", "http://[::1]:8080/@ann.rss", "http://127.0.0.1:8080/2026/01/02/a-very-long-title-in-10-words.html", "/home/ann/feeds.opml",
		"https://news.google.com/rss/search?q=caf%C3%A9+2026&hl=en-US&ceid=US:en", "https://a.org/index.php?title=Special:RecentChanges&feed=atom&design=1&keyword=go",
		"https://ja.example.org/wiki/%E3%83%A1%E3%82%A4%E3%83%B3%E3%83%9A%E3%83%BC%E3%82%B8", "", "?", "://",
		"https://a.org/f?blogID=3905741845175603023", "https://www.youtube.com/feeds/videos.xml?playlist_id=PL" + random(32), "https://a.org/" + hex32 + "/rss#public",
	} {
		if got := Address(address); got != address {
			t.Errorf("%s became %s", address, got)
		}
	}
}
