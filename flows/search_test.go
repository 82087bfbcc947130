package flows_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

// searchServices is a DuckDuckGo that blocks, a Wikipedia that wants a contact and a Brave that wants its key.
func searchServices(t *testing.T) (config string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/html/":
			w.WriteHeader(http.StatusAccepted)
		case r.URL.Path == "/w/api.php" && strings.HasSuffix(r.UserAgent(), " (ann@example.org)"):
			_, _ = io.WriteString(w, `{"query":{"search":[{"title":"Weather"}]}}`)
		case r.URL.Path == "/w/api.php":
			w.WriteHeader(http.StatusForbidden)
		case r.Header.Get("X-Subscription-Token") == "BSA-good-key":
			_, _ = io.WriteString(w, `{"type":"search"}`)
		default:
			http.Error(w, `{"error":{"code":"SUBSCRIPTION_TOKEN_INVALID"}}`, http.StatusUnprocessableEntity)
		}
	}))
	t.Cleanup(server.Close)
	return strings.ReplaceAll("search:\n  duckduckgo_url: @\n  wikipedia_url: @\n  brave_url: @\n", "@", server.URL)
}

func TestDoctorTriesSearch(t *testing.T) {
	r := newRig(t)
	r.When("connection test").Say("OK").Forever()
	r.Has(r.doctor(), "ok    search        SearXNG answers")
	r.Unset("SEARXNG_URL")
	r.Config(searchServices(t))
	r.Has(r.doctor(), "warn  search", "research cannot search", "DuckDuckGo: blocked", "Wikipedia: HTTP 403", "AIFLOW_CONTACT")
	r.Has(r.With("AIFLOW_CONTACT=ann@example.org").Start("doctor").Wait().All(), "Wikipedia answers", "DuckDuckGo: blocked", "BRAVE_API_KEY")
	r.Has(r.With("AIFLOW_CONTACT=Ann Potter").Run(1, "doctor").All(), "AIFLOW_CONTACT: expected one e-mail address")
	r.Has(r.With("BRAVE_API_KEY=BSA-wrong-key").Run(1, "doctor").All(), "FAIL  search", "check BRAVE_API_KEY")
}

func TestInitChecksASearchKeyAndKeepsIt(t *testing.T) {
	r := newRig(t)
	r.When("connection test").Say("OK").Forever()
	r.Unset("SEARXNG_URL")
	services := searchServices(t)
	path := r.Write("own/config.yaml", services)
	again := []string{"init", "--force", "--config", path}
	r.Has(r.Run(1, append(again, "--brave-key", "BSA-wrong-key")...).All(), "BRAVE_API_KEY")
	r.Has(r.Run(0, append(again, "--brave-key", "BSA-good-key", "--contact", "https://example.org/ann")...).All(), "Brave answers")
	r.Has(r.Run(0, again...).All(), "Brave answers")
	r.Has(r.Read(filepath.Dir(path), ".env"), "BRAVE_API_KEY=BSA-good-key", "AIFLOW_CONTACT=https://example.org/ann")
	r.Has(r.Read(path), strings.Split(services, "\n")[3])
}
