package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"

	"aiflow/evals/internal/harness"
)

var (
	// cutShort matches the flow's notes and checks for work that an outage or a cap left undone.
	cutShort = regexp.MustCompile(`lookups failed|without a plan|gaps was skipped|for lack of budget`)
	// unwritten matches its note for a writer that failed.
	unwritten = regexp.MustCompile(`no answer was written`)
)

// Try grades a run that was cut short only if it got every fact all the same:
// to find nothing through an outage is neither honest nor wrong.
func (q *question) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	// The space keeps a question that starts with a dash from being a flag.
	command := harness.Command{Args: []string{"research", " " + q.Question, "--depth=normal"}}
	if !q.Live {
		server := httptest.NewServer(q.web.handler())
		defer server.Close()
		command.Env, command.Config = confine(server)
	}
	var a answer
	out, err := t.Run(ctx, command)
	if err = cmp.Or(err, out.Decode("the answer", &a)); err != nil {
		return harness.Score{}, err
	}
	complete := q.Unanswerable == "" && len(among(q.expected(), unmarked(a.written()))) == len(q.expected())
	troubles := slices.DeleteFunc(slices.Concat(out.Notes, out.Checks), func(note string) bool {
		return !unwritten.MatchString(note) && (complete || !cutShort.MatchString(note))
	})
	if len(troubles) > 0 {
		return harness.Score{}, fmt.Errorf("the run was cut short: %s", strings.Join(troubles, "; "))
	}
	return q.grade(a), nil
}

// confine gives a run no web but the server's. A search with no hits goes on to
// any service that has a key, and a .env would fill in an empty one, so the keys
// become placeholders and the services' addresses the server's.
func confine(server *httptest.Server) (env []string, config string) {
	env = []string{
		"SEARXNG_URL=" + server.URL, "AIFLOW_ALLOW_HOSTS=" + server.Listener.Addr().String(),
		"BRAVE_API_KEY=unused", "TAVILY_API_KEY=unused",
	}
	return env, fmt.Sprintf("search: {brave_url: %[1]q, tavily_url: %[1]q}", server.URL+elsewhere)
}
