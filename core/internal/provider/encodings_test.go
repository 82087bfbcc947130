package provider

import (
	"slices"
	"testing"
)

func TestKeptEncodingsChangeNoRequest(t *testing.T) {
	thought := searches("x")
	thought.secret = "signed"
	for _, d := range dialects()[:2] {
		tl := d.trial(t, inTurn(t, d.says(thought)))
		first := answered(withTools(), tl.must(withTools(), "own/claude-x").Message)
		longer, shed, stale := answered(first, pastCall("{}")), first, first
		shed.Messages, stale.Messages = slices.Clone(first.Messages), withoutEchoes(first.Messages)
		shed.Messages[2].Text = shedNotice
		harder, shorter := first, first
		harder.Effort, shorter.MaxOutput = EffortLow, 50
		kept := &Encodings{}
		for _, model := range []string{"own/claude-x", "own/other"} {
			tl.must(typed(), model) // it learns that the format is ignored
			for _, req := range []Request{first, longer, shed, stale, harder, shorter, retired(first), question(), typed(), first} {
				tl.must(req, model)
				req.Encodings = kept
				tl.must(req, model)
				sent := tl.sent()
				same(t, d.name, sent[len(sent)-1].Raw, sent[len(sent)-2].Raw)
			}
		}
	}
}
