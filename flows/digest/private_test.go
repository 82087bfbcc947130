package digest

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flow"
)

func TestAPrivateFeedsLoginIsKeptOnlyWithItsSubscription(t *testing.T) {
	const inPath, inQuery = "9f8e7d6c5b4a39281706", "4c1d2e3f5a6b"
	r, state := withModel(t), t.TempDir()
	r.Set("AIFLOW_STATE_DIR=" + state)
	site := r.server(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"1"`)
		fmt.Fprint(w, rss("Members", item("Looms are back", link("looms.html"), described("Your feed: "+r.URL.String())),
			item("Kilns run hot", link("/kilns?id=2&u="+inQuery)), item("Weather turns", link("https://example.org/w?token=9a8b7c6d5e4f3a2b1c"))))
	})
	address := site + "/" + inPath + "/feed.xml?u=" + inQuery
	r.When("").Answer(picking("s1", "s2", "s3"))
	shown := r.Run(0, "feeds", "add", address).Stdout + r.Run(0, "digest", "--json").Stdout + r.Run(0, "feeds", "check", "--json").Stdout + r.Run(0, "feeds", "export").Stdout +
		r.Run(1, "feeds", "add", strings.Replace(address, site, r.feed("dead")+"-not", 1)).All() + r.Run(0, "runs", "list", "--all", "--json").Stdout
	r.Has(shown, `/kilns?id=2"`, "https://example.org/w?token=9a8b7c6d5e4f3a2b1c", "Looms are back")
	r.Lacks(shown+r.Requests()[0].Text, inPath, inQuery)

	holders := func() (paths []string) {
		_ = filepath.WalkDir(state, func(path string, _ fs.DirEntry, _ error) error { // a file that is gone holds nothing
			if data, _ := os.ReadFile(path); strings.Contains(string(data), inPath) || strings.Contains(string(data), inQuery) {
				paths = append(paths, filepath.Base(path))
			}
			return nil
		})
		return paths
	}
	if got := holders(); len(got) != 1 || got[0] != "aiflow.db" {
		t.Errorf("the login is in %q", got)
	}
	r.Run(0, "feeds", "remove", address)
	if got := holders(); got != nil {
		t.Errorf("without the subscription, the login is still in %q", got)
	}
}

func TestFailingFeedsOfOneHostAreToldApart(t *testing.T) {
	r := withoutModel(t)
	r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "panel", Role: flow.Instant, New: newJob[panelJob]})
	site := r.server(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	r.configure(fmt.Sprintf("feeds: ['%[1]s/a', '%[1]s/b', '%[1]s/c?tag=go&key=PRIVATE', '%[1]s/c?tag=rust&key=PRIVATE']", site))
	for _, shown := range []string{r.Run(1, "feeds", "check").All(), r.Run(0, "panel").Stdout, r.Run(0, "feeds").Stdout} {
		r.Has(shown, site+"/a", site+"/b", site+"/c?tag=go&key=xxxxx", site+"/c?tag=rust&key=xxxxx")
		r.Lacks(shown, "PRIVATE")
	}
}

func TestFailingFeedsThatDifferOnlyInTheirKeysAreToldApart(t *testing.T) {
	r := withoutModel(t)
	r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "panel", Role: flow.Instant, New: newJob[panelJob]})
	site := r.server(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	keys := []string{"9f8e7d6c5b4a39281706f5e4d3c2b1a0", "0a1b2c3d4e5f60718293a4b5c6d7e8f9", "correcthorse", "opensesame"}
	var feeds []string
	for _, key := range keys {
		feeds = append(feeds, site+"/f?id="+key)
	}
	r.configure("feeds: ['" + strings.Join(feeds, "', '") + "', '" + r.feed("good", item("Looms are back")) + "']")
	for _, shown := range []string{r.Run(1, "feeds", "check").All(), r.Run(0, "panel").Stdout, r.Run(0, "feeds").Stdout, fmt.Sprint(r.wantDigest(nil, "Looms are back").Notes)} {
		r.Has(strings.ReplaceAll(shown, `\`, ""), site+"/f?id=xxxxx", "(1 of 4)", "(2 of 4)", "(3 of 4)", "(4 of 4)")
		r.Lacks(shown, append(keys, "of 1)")...)
	}
}

func TestLinksThatRepeatAFeedsIDAreMissedAloudOrKept(t *testing.T) {
	const show = "3f2504e0-4f89-11d3-9a0c-0305e82c3301"
	const episode = "https://example.org/shows/" + show + "/1"
	r := withoutModel(t)
	address := r.feed(show, item("Looms are back", link(episode)), item("Kilns run hot", link("https://example.org/kilns")))
	r.Has(r.Run(0, "feeds", "check", address).Stdout, "1 link cut or left out")
	r.configure("feeds: "+address, "named: {open: {feeds: '"+address+"#public'}}")
	guessed := fmt.Sprint(r.wantDigest(nil, "Looms are back", "Kilns run hot"))
	r.Has(guessed, "1 link cut or left out", "#public", "https://example.org/kilns")
	r.Lacks(guessed, show)
	r.Lacks(fmt.Sprint(r.wantDigest(nil)), "left out")

	public := fmt.Sprint(r.wantDigest([]string{"open"}, "Looms are back", "Kilns run hot"))
	r.Has(public, episode)
	r.Lacks(public, "left out")

	named := r.feed("members", item("Weather turns", link("https://example.org/w?token=PRIVATE"))) + "?token=PRIVATE#public"
	r.Lacks(r.Run(0, "feeds", "check", "--json", named).Stdout, "PRIVATE", "left out")
}
