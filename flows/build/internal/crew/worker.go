package crew

import (
	"context"
	"errors"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
)

// A worker carries out a decision on the tree, and says what it did.
type worker interface {
	work(context.Context, decision) (string, error)
}

// newWorkers gives the effort workers that know nothing yet.
func (e *effort) newWorkers() {
	e.workers = map[role]worker{}
	for _, r := range []role{coder, tester} {
		if e.LocalModel != "" {
			e.workers[r] = &localWorker{effort: e, role: r}
			continue
		}
		a := agent.Agent[string]{Name: string(r), Instructions: withTools, Tools: e.Space.Tools(), MaxTurns: e.WorkerTurns, MaxOutput: 16_000, Effort: agent.EffortMedium}
		e.workers[r] = &toolWorker{effort: e, session: a.Session()}
	}
}

const withTools = `Work on the files with your tools: text in a reply changes nothing. Read a file before you change it, and change
related files in one turn. When you are done, reply with two or three sentences on what you changed and what is left.`

// A toolWorker keeps its conversation for as long as the model can hold it.
type toolWorker struct {
	*effort
	session *agent.Session[string]
}

func (w *toolWorker) work(ctx context.Context, d decision) (string, error) {
	fresh := w.session.Fresh()
	message := Brief(
		"Advice", strings.Join(w.advice, "\n\n"),
		"The change so far", w.change(w.Chars/4),
		"Checks", snip.Middle(w.checked, w.Chars/4),
		"Your instructions", d.Instructions,
		"Files to write", strings.Join(d.Files, "\n"),
	)
	if fresh {
		message = Brief("Task", w.Task, "About the repository", w.Background, "Code when the work began", w.code) + "\n\n" + message
	}
	said, err := w.session.Run(ctx, message)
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
