package crew

import (
	"context"
	"errors"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
)

// A worker carries out a decision on the tree, and says what it did.
type worker interface {
	work(context.Context, decision) (string, error)
}

// newWorkers gives the effort workers that know nothing yet.
func (e *effort) newWorkers() {
	e.workers, e.known = map[role]worker{}, map[role]git.Tree{}
	for _, r := range []role{coder, tester} {
		if e.LocalModel != "" {
			e.workers[r] = &localWorker{effort: e, role: r}
			continue
		}
		e.workers[r] = &toolWorker{effort: e, role: r}
	}
}

const withTools = `Work on the files with your tools: text in a reply changes nothing. Every turn sends the whole conversation again, so take
few turns and keep results small: make all the calls that you can in one turn, read the lines that you need and not whole files, and
make all your edits, to code and tests, together. Read a passage before you change it. The affected tests run by themselves once you
reply, and you hear of any failure, so run a command only to learn something else. When you are done, reply with two or three sentences
on what you changed and what is left.`

// A toolWorker keeps its conversation from turn to turn, until that has outgrown the context size.
type toolWorker struct {
	*effort
	role    role
	session *agent.Session[string]
}

func (w *toolWorker) work(ctx context.Context, d decision) (string, error) {
	fresh := w.session == nil || w.session.Fresh() || w.session.Size() > w.Chars
	var opening, change string
	if fresh {
		// A small file that the task names would be read in any case, at the cost of a turn.
		named, err := w.Space.Named(ctx, w.Task+" "+strings.Join(d.Files, " "), w.Chars/10)
		if err != nil {
			return "", err
		}
		paths, files := slices.Clone(d.Files), ""
		for _, f := range named {
			paths, files = append(paths, f.Path), files+f.Path+":\n"+snip.Fenced("", f.Text)+"\n"
		}
		briefing, guides := w.briefing(paths...)
		w.session = agent.Agent[string]{
			Name: string(w.role), Instructions: withTools, Tools: w.Space.Tools(briefing), MaxTurns: w.WorkerTurns, MaxOutput: 16_000, Effort: agent.EffortMedium,
		}.Session()
		opening = Brief("Task", w.Task, "About the repository", w.Background, "Conventions", w.Conventions, w.contextHeading()+" when the work began", w.code,
			"Guides", guides, "Some files as they are now", files) + "\n\n"
	}
	if fresh || w.known[w.role] != w.Space.Tree {
		change = w.change(w.Chars / 4)
	}
	said, err := w.session.Run(ctx, opening+Brief(
		"Advice", strings.Join(w.advice, "\n\n"),
		"The change so far", change,
		"Checks", snip.Middle(w.checked, w.checksChars()),
		"Your instructions", d.Instructions,
		"Files to write", strings.Join(d.Files, "\n"),
	))
	if errors.Is(err, agent.ErrTooLong) && !fresh {
		return w.work(ctx, d)
	}
	return asFailedRound(said, err)
}

// asFailedRound counts a bad answer, or work that outgrew the model, as a failed round. An outage
// or a spent budget does not escalate: it ends the run, which can be resumed.
func asFailedRound(said string, err error) (string, error) {
	if errors.Is(err, agent.ErrNoAnswer) || errors.Is(err, agent.ErrTooLong) {
		return "The worker did not finish: " + err.Error(), nil
	}
	return said, err
}
