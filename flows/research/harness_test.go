package research

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/internal/cite"
)

// What tells the agents' requests apart.
const (
	toPlanner  = "You plan web research"
	toFollowUp = "You plan the answer to a follow-up"
	toScout    = "You take notes"
	toGaps     = "You check research for gaps"
	toWriter   = "You answer a question from checked notes"
	toJudge    = "You check an answer against its evidence"
	toRepair   = "A check found these faults"
)

const (
	question  = "Who may write?"
	oneWriter = "There is only one writer at a time."
	timeouts  = "A busy connection waits for 5 seconds."
)

type rig struct{ *apptest.Rig }

func newRig(t *testing.T) *rig {
	t.Parallel()
	return &rig{apptest.New(t, Flow())}
}

// listed publishes a page that a search for its name finds.
func (r *rig) listed(name, text string) flowtest.Page {
	page := r.Page(name, text)
	r.Find(name, page)
	return page
}

func (r *rig) plans(queries ...string) {
	r.When(toPlanner).Answer(encode(plan{Queries: append([]string{}, queries...)}))
}

// judgeAgrees supports the first statements of every answer.
func (r *rig) judgeAgrees() {
	r.When(toJudge).Answer(`{"verdicts":[{"number":1,"supported":true},{"number":2,"supported":true}]}`).Forever()
}

func (r *rig) scout(query string) *flowtest.Script { return r.When("Your part: " + query) }

func note(page flowtest.Page, claim, quote string) cite.Note {
	return cite.Note{Claim: claim, Source: page.ID, Quote: quote}
}

func notes(list ...cite.Note) string { return encode(notebook{Notes: append([]cite.Note{}, list...)}) }

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// asked returns the requests whose text holds part.
func (r *rig) asked(part string) []flowtest.Request {
	return slices.DeleteFunc(r.Requests(), func(r flowtest.Request) bool { return !strings.Contains(r.Text, part) })
}

type outcome struct {
	RunID         string `json:"run_id"`
	Status, Error string
	Notes         []string
	Result        cite.Result
	raw           string
}

func (r *rig) json(code int, args ...string) (out outcome) {
	r.Helper()
	out.raw = r.JSON(&out, code, args...).Stdout
	return out
}

func quick(more ...string) []string { return append([]string{"research", "--depth", "quick"}, more...) }
