package flows_test

import (
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestALocalModelInALoopIsStoppedAndAskedAgain(t *testing.T) {
	r := newRig(t)
	r.useOllama(16384)
	const lap = `"quote": "", "fix": "Use another method.", `
	r.When("You are the correctness reviewer").Reply(flowtest.Reply{Text: `{"findings":[{` + strings.Repeat(lap, 200)}).Answer(`{"findings":[]}`)
	r.approveAll(0)
	r.Run(0, "review", "--diff", r.newFile(2))
	if !slices.ContainsFunc(r.Requests(), func(q flowtest.Request) bool {
		return strings.Contains(q.Text, "kept repeating itself") && strings.Count(q.Text, "another method") == 1
	}) {
		t.Errorf("no request has the reason and one lap of the loop: %+v", r.Requests())
	}
}
