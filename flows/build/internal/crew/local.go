package crew

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/build/internal/workspace"
)

const plainText = "You have no tools. Reply with the text that is asked for in one Markdown code block, and with nothing else. Leave nothing out."

// A localWorker writes one file a call as plain text, for a model without tools. It
// keeps its conversation until that would pass the context size.
type localWorker struct {
	*effort
	role    role
	session *agent.Session[string]
	spent   int
	// accept checks a reply for the file in hand.
	accept func(string) error
}

func (w *localWorker) work(ctx context.Context, d decision) (string, error) {
	var told []string
	for _, name := range d.Files {
		said, err := w.write(ctx, d, name)
		if err != nil {
			return "", err
		}
		told = append(told, said)
	}
	return strings.Join(told, " "), nil
}

// A passage is the part of a file that is written anew: all of it, if first is 0.
type passage struct {
	name        string
	first, last int
}

func (p passage) apply(old []byte, reply string) ([]byte, error) {
	text, err := edit.InReply(p.name, reply)
	if err != nil {
		return nil, err
	}
	if p.first == 0 {
		return edit.Whole(p.name, old, text)
	}
	return edit.Span(p.name, old, p.first, p.last, text)
}

func (w *localWorker) write(ctx context.Context, d decision, name string) (string, error) {
	name, _ = workspace.Path(name) // the decision's check has passed it
	old, err := w.Space.Show(ctx, name)
	if err != nil {
		return err.Error(), ctx.Err()
	}
	p, shown, request := w.frame(name, old, d.Instructions)
	w.accept = func(reply string) error {
		_, err := p.apply([]byte(old), reply)
		return err
	}
	message := Brief(
		"The change so far", w.change(w.Chars/6),
		"Checks", snip.Middle(w.checked, w.Chars/6),
		"Your instructions", d.Instructions,
	) + "\n\n" + shown + "\n\n" + request
	reply, err := w.ask(ctx, d, message)
	if err != nil {
		return asFailedRound("", err)
	}
	said, err := workspace.Edit(ctx, w.Space, "write", name, []string{name, reply}, func(old []byte) ([]byte, error) { return p.apply(old, reply) })
	if err != nil {
		return err.Error(), ctx.Err()
	}
	w.diff, err = w.Space.Since(ctx, w.Base)
	return said, err
}

// frame shows a small file whole, and of a large one the lines that the
// instructions are about.
func (w *localWorker) frame(name, old, instructions string) (p passage, shown, request string) {
	room, lines := w.Chars/3, edit.Lines(old)
	switch {
	case old == "":
		return passage{name: name}, name + " does not exist yet.", "Write all of " + name + "."
	case len(old) <= room:
		return passage{name: name}, "# " + name + " as it is now\n```\n" + old + "\n```", "Write all of " + name + " as it should be."
	}
	p = passage{name: name}
	p.first, p.last, _ = edit.Nearest(lines, instructions, max(1, len(lines)*room/len(old)))
	p.first, p.last = edit.Narrow(lines, p.first, p.last)
	shown = fmt.Sprintf("# Lines %d to %d of %s, which has %d\n```\n%s\n```", p.first, p.last, name, len(lines), strings.Join(lines[p.first-1:p.last], "\n"))
	return p, shown, "Write these lines as they should be, from the first to the last. The rest of the file stays."
}

func (w *localWorker) ask(ctx context.Context, d decision, message string) (string, error) {
	if w.session == nil || w.session.Fresh() || w.spent+len(message) > w.Chars {
		w.spent, w.session = 0, agent.Agent[string]{
			Name: string(w.role), Model: w.LocalModel, Instructions: plainText, MaxTurns: 3, MaxOutput: max(2000, w.Chars/3),
			Check: func(reply string) error { return w.accept(reply) },
		}.Session()
		_, guides := w.briefing(d.Files...)
		opening := Brief("Task", snip.Middle(w.Task, w.Chars/6), "Guides", guides)
		if room := w.Chars - len(opening) - len(message); room >= 500 {
			code, err := w.Retrieve(ctx, d.Instructions, room-50)
			if err != nil {
				return "", err
			}
			opening += "\n\n" + Brief("Related code", code)
		}
		message = opening + "\n\n" + message
	}
	reply, err := w.session.Run(ctx, message)
	w.spent += len(message) + len(reply)
	if err != nil && !errors.Is(err, agent.ErrNoAnswer) && !errors.Is(err, agent.ErrBudget) {
		err = fmt.Errorf("%w; build.local_model names the workers' model, now %s", err, w.LocalModel)
	}
	return reply, err
}
