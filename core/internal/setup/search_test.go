package setup

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSearchStep(t *testing.T) {
	tavily := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && !strings.HasSuffix(r.Header.Get("Authorization"), "good") {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, `{"results":[]}`)
	}))
	defer tavily.Close()
	for want, typed := range map[string][]string{
		"TAVILY_API_KEY=tvly-good\n":       {"tvly-wrong", "tvly-good"},
		"TAVILY_API_KEY=good\n":            {"good", "google", "Tavily"},
		"SEARXNG_URL=" + tavily.URL + "\n": {tavily.URL},
		"AIFLOW_CONTACT=ann@example.org\n": {"", "Ann", "", "ann@example.org"},
		"":                                 {"", ""},
	} {
		dir := t.TempDir()
		w := &Wizard{Answers: Answers{Force: true, At: "07:00", Timezone: "UTC"}, Path: filepath.Join(dir, "config.yaml"), Out: io.Discard}
		if err := os.WriteFile(w.Path, []byte("search:\n  tavily_url: "+tavily.URL), 0o600); err != nil {
			t.Fatal(err)
		}
		typed = append([]string{"", "", ""}, typed...) // no model, no bot and no destination
		w.Ask = func(question string, _ bool) (answer string, _ error) {
			if len(typed) == 0 {
				return "", errors.New("one question too many: " + question)
			}
			answer, typed = typed[0], typed[1:]
			return answer, nil
		}
		err := w.Run(t.Context())
		if got, _ := os.ReadFile(filepath.Join(dir, ".env")); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
