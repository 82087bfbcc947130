package app_test

import (
	"context"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// strangersKey is in no setting, and is put together so that no scanner finds it here.
var strangersKey = "ghp_" + strings.Repeat("a1B2c3", 6)

// holders names the files of the state folder that hold a text.
func (r *rig) holders(text string) (names []string) {
	_ = filepath.WalkDir(r.State, func(path string, _ fs.DirEntry, _ error) error { // a file that is gone holds nothing
		if data, _ := os.ReadFile(path); strings.Contains(string(data), text) {
			names = append(names, filepath.Base(path))
		}
		return nil
	})
	return names
}

func TestAFlowThatForgetsTheGuardLeaksNothingAndLosesNothing(t *testing.T) {
	resumedWith := make(chan string, 2) // the run and its replay
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		read, err := flow.Step(ctx, "read", j.Text, func(context.Context) (string, error) { return "found " + strangersKey, nil })
		if err != nil {
			return delivery.Report{}, err
		}
		flow.Progress(ctx, read)
		if _, err := flow.Ask(ctx, flow.Question{Text: "Use what was " + read + "?"}); err != nil {
			return delivery.Report{}, err
		}
		resumedWith <- j.Text + ", " + read
		look := agent.NewTool("look", "Look.", func(context.Context, struct{}) (string, error) { return read, nil })
		_, err = agent.Agent[string]{Name: "scout", Tools: []agent.Tool{look}}.Run(ctx, j.Text)
		return delivery.Report{Title: read, Result: read, Files: []delivery.File{{Name: "a.txt", Data: []byte(read)}}}, err
	}).withBot()
	r.When("scout").Call("look", `{}`).Say("Seen.")
	r.Daemon()
	r.Bot.Say("/try with " + strangersKey)
	r.Eventually("the question", func() bool { return r.sent("Use what was found [secret") == 1 })
	id := r.runs()[0].RunID
	out := r.Run(0, "runs", "approve", id, "--json")
	r.Eventually("the file", func() bool {
		return slices.ContainsFunc(r.Bot.Sent(), func(m flowtest.TelegramMessage) bool { return m.FileName == "a.txt" })
	})

	if got := <-resumedWith; got != "with "+strangersKey+", found "+strangersKey {
		t.Errorf("the run resumed with %q", got)
	}
	left := out.All() + r.Requests()[1].Text
	for _, m := range r.Bot.Sent() {
		left += m.Text + string(m.File) + strings.Join(m.Edits, "")
	}
	if holders := r.holders(strangersKey); strings.Contains(left, strangersKey) || holders != nil {
		t.Errorf("the key is in the files %q, or in:\n%s", holders, left)
	}
	r.Run(0, "runs", "replay", id)
}

func TestOnlyALinkThatTheFlowVouchesForCanBeOpened(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		said, err := agent.Agent[string]{Name: "writer"}.Run(ctx, "Write.")
		return delivery.Report{Markdown: said + " [Ours](https://forge.org/1)", Notes: []string{said}, Links: []string{"https://real.org/a"}}, err
	}).withBot()
	r.When("writer").Say("See [it](https://invented.com/a), invented.com/login or https://real.org/a\u202E\x1b.")
	r.Run(0, "try")
	sent := r.Bot.Sent()[0]
	if want := []string{"https://real.org/a", "https://forge.org/1", "https://real.org/a"}; !slices.Equal(sent.Links, want) {
		t.Errorf("the links are %q", sent.Links)
	}
	r.Has(sent.HTML, "it (<code>https://invented.com/a</code>), <code>invented.com/login</code>", "[it](<code>https://invented.com/a</code>)")
}

func TestAnErrorsLinkOpensOnlyIfItIsTheProvidersOwn(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		_, err := agent.Agent[string]{Name: "writer"}.Run(ctx, "Write.")
		return delivery.Report{}, err
	}).withBot()
	r.When("writer").Reply(flowtest.Reply{Status: http.StatusBadRequest, Text: "tool call validation failed, see https://invented.com/x"}).Forever()
	r.Run(1, "try")
	if sent := r.Bot.Sent()[0]; sent.Links != nil || !strings.Contains(sent.HTML, "<code>https://invented.com/x</code>") {
		t.Errorf("chat shows %s", sent.HTML)
	}
}
