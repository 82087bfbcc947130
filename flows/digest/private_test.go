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
	o, state := withModel(t), t.TempDir()
	o.env = append(o.env, "AIFLOW_STATE_DIR="+state)
	site := o.server(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"1"`)
		fmt.Fprint(w, rss("Members", item("Looms are back", link("looms.html"), described("Your feed: "+r.URL.String())),
			item("Kilns run hot", link("/kilns?id=2&u="+inQuery)), item("Weather turns", link("https://example.org/w?token=9a8b7c6d5e4f3a2b1c"))))
	})
	address := site + "/" + inPath + "/feed.xml?u=" + inQuery
	o.When("").Answer(picking("s1", "s2", "s3"))
	shown := o.run(0, "feeds", "add", address) + o.run(0, "digest", "--json") + o.run(0, "feeds", "check", "--json") + o.run(0, "feeds", "export") +
		o.run(1, "feeds", "add", strings.Replace(address, site, o.feed("dead")+"-not", 1)) + o.run(0, "runs", "list", "--all", "--json")
	wantText(t, shown, `/kilns?id=2"`, "https://example.org/w?token=9a8b7c6d5e4f3a2b1c", "Looms are back")
	wantNoText(t, shown+o.Requests()[0].Text, inPath, inQuery)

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
	o.run(0, "feeds", "remove", address)
	if got := holders(); got != nil {
		t.Errorf("without the subscription, the login is still in %q", got)
	}
}

func TestFailingFeedsOfOneHostAreToldApart(t *testing.T) {
	o := withoutModel(t)
	o.flow.Commands = append(o.flow.Commands, flow.Flow{Name: "panel", Role: flow.Instant, New: newJob[panelJob]})
	site := o.server(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	o.configure(fmt.Sprintf("feeds: ['%[1]s/a', '%[1]s/b', '%[1]s/c?tag=go&key=PRIVATE', '%[1]s/c?tag=rust&key=PRIVATE']", site))
	for _, shown := range []string{o.run(1, "feeds", "check"), o.run(0, "panel"), o.run(0, "feeds")} {
		wantText(t, shown, site+"/a", site+"/b", site+"/c?tag=go&key=xxxxx", site+"/c?tag=rust&key=xxxxx")
		wantNoText(t, shown, "PRIVATE")
	}
}
