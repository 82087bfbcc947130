package research

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/internal/cite"
)

// What tells the agents' requests apart.
const (
	toPlanner  = "You plan web research"
	toFollowUp = "You plan the answer to a follow-up"
	toScout    = "You take notes"
	toGaps     = "You check research for gaps"
	toWriter   = "You answer a question from checked notes"
)

const (
	question  = "Who may write?"
	oneWriter = "There is only one writer at a time."
	timeouts  = "A busy connection waits for 5 seconds."
)

// An owner runs commands against one state folder.
type owner struct {
	*flowtest.World
	t     *testing.T
	env   []string
	flows []flow.Flow
}

func newOwner(t *testing.T) *owner {
	t.Parallel()
	world := flowtest.New(t)
	return &owner{World: world, t: t, env: world.Env(), flows: []flow.Flow{Flow()}}
}

// listed publishes a page that a search for its name finds.
func (o *owner) listed(name, text string) flowtest.Page {
	page := o.Page(name, text)
	o.Find(name, page)
	return page
}

func (o *owner) plans(queries ...string) {
	o.When(toPlanner).Answer(encode(plan{Queries: append([]string{}, queries...)}))
}

func (o *owner) scout(query string) *flowtest.Script { return o.When("Your part: " + query) }

func note(page flowtest.Page, claim, quote string) cite.Note {
	return cite.Note{Claim: claim, Source: page.ID, Quote: quote}
}

func notes(list ...cite.Note) string { return encode(notebook{Notes: append([]cite.Note{}, list...)}) }

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// asked returns the requests whose text holds part.
func (o *owner) asked(part string) []flowtest.Request {
	return slices.DeleteFunc(o.Requests(), func(r flowtest.Request) bool { return !strings.Contains(r.Text, part) })
}

func (o *owner) start(ctx context.Context, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = app.Run(ctx, app.Options{Flows: o.flows, Args: args, Env: o.env, Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs})
	return code, out.String(), errs.String()
}

// run returns stdout and stderr.
func (o *owner) run(wantCode int, args ...string) string {
	o.t.Helper()
	code, stdout, stderr := o.start(o.t.Context(), args...)
	if code != wantCode {
		o.t.Fatalf("%q exits with %d, want %d\n%s%s", args, code, wantCode, stdout, stderr)
	}
	return stdout + stderr
}

type outcome struct {
	RunID         string `json:"run_id"`
	Status, Error string
	Notes         []string
	Result        cite.Result
	raw           string
}

func (o *owner) json(wantCode int, args ...string) outcome {
	o.t.Helper()
	code, stdout, stderr := o.start(o.t.Context(), append(args, "--json")...)
	out := outcome{raw: stdout}
	if err := json.Unmarshal([]byte(stdout), &out); err != nil || code != wantCode {
		o.t.Fatalf("%q exits with %d, want %d; %v\n%s%s", args, code, wantCode, err, stdout, stderr)
	}
	return out
}

func quick(more ...string) []string { return append([]string{"research", "--depth", "quick"}, more...) }

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantNoText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}
