package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
)

// An order is a command that has passed its preview.
type order struct {
	line flow.Line
	flow.Plan
}

// check words its error for the router.
func (x *exchange) check(ctx context.Context, c choice) (orders []order, _ error) {
	for i, text := range c.Commands {
		line := flow.Line{Text: bare(text)}
		for _, earlier := range orders {
			line.After = append(line.After, earlier.line.Text)
		}
		if c.Attach && i == 0 {
			line.File = x.asFile()
		}
		plan, err := flow.Preview(ctx, line)
		switch {
		case err != nil && line.File.Name != "": // the error may repeat the file's name or content
			return nil, fmt.Errorf("%s: it is wrong, or cannot take this file", snip.Line(text, 100))
		case err != nil:
			return nil, fmt.Errorf("%s: %w", snip.Line(text, 100), err)
		case plan.Name == name:
			return nil, fmt.Errorf("%s is not among the commands", name)
		}
		plan.NeedsConfirm = plan.NeedsConfirm || plan.Instant && line.File.Name != ""
		if !slices.ContainsFunc(orders, func(o order) bool { return o.Line == plan.Line }) {
			orders = append(orders, order{line, plan})
		}
	}
	return orders, nil
}

// bare returns a command without chat's slash.
func bare(command string) string { return strings.TrimPrefix(strings.TrimSpace(command), "/") }

// asFile returns the document or the outside text, for a command that takes a file.
func (x *exchange) asFile() flow.File {
	if x.document.Name == "" && x.outside != "" {
		return flow.File{Name: "message.txt", Data: []byte(x.outside)}
	}
	return x.document
}

// summarise starts commands that code has made. They hold outside text, so the turn does not.
func (x *exchange) summarise(ctx context.Context, lines []flow.Line) (delivery.Report, error) {
	var orders []order
	for _, line := range lines {
		plan, err := flow.Preview(ctx, line)
		if err != nil {
			return delivery.Report{}, err
		}
		orders = append(orders, order{line, plan})
	}
	x.turn = turn{Words: x.words, Reply: "(ran) summarize"}
	report, _, err := x.start(ctx, orders, false)
	return report, err
}

// start queues the orders, once the owner has confirmed those that need it. If the owner
// writes what should change, it returns those notes and queues nothing.
func (x *exchange) start(ctx context.Context, orders []order, confirm bool) (_ delivery.Report, notes string, _ error) {
	if i := slices.IndexFunc(orders, func(o order) bool { return o.Problem != "" }); i >= 0 {
		// For the owner and not the router, since it may quote what is stored, such as a feed's title.
		x.result.Action, x.turn.Reply = unable, strings.Replace(x.turn.Reply, "(ran)", "(refused)", 1)
		return delivery.Report{Missed: true, Markdown: "Nothing was run, since this would fail:\n\n" +
			snip.Fenced("", "/"+orders[i].Line) + "\n\n" + delivery.Escape(orders[i].Problem)}, "", nil
	}
	var shown, previews []string
	for _, o := range orders {
		x.result.Commands, shown = append(x.result.Commands, o.Line), append(shown, "/"+o.Line)
		for line := range strings.Lines(o.Text) {
			previews = append(previews, delivery.Escape(line))
		}
		confirm = confirm || o.NeedsConfirm
	}
	x.result.Action, x.result.NeedsConfirm = started, confirm
	commands := snip.Fenced("", strings.Join(shown, "\n"))
	explained := commands + "\n\n" + strings.Join(previews, "\n\n")
	if x.DryRun {
		return delivery.Report{Markdown: "Would run:\n\n" + explained}, "", nil
	}
	if confirm {
		answer, err := x.confirm(ctx, explained)
		switch {
		case err != nil:
			return delivery.Report{}, "", err
		case answer.Decision == flow.Revise:
			return delivery.Report{}, answer.Notes, nil
		case answer.Decision == flow.Reject:
			x.result.Action, x.turn.Reply = declined, strings.Replace(x.turn.Reply, "(ran)", "(the owner cancelled)", 1)
			return delivery.Report{Markdown: "Cancelled. Nothing was run."}, "", nil
		}
	}
	for _, o := range orders {
		// While a removal waits, its name may come to mean something else.
		if confirm && (strings.HasSuffix(o.Name, " remove") || o.Name == "forget") {
			if now, err := flow.Preview(ctx, o.line); err != nil {
				return delivery.Report{}, "", err
			} else if now.Text != o.Text || now.Problem != "" {
				x.result.Action, x.turn.Reply = unable, strings.Replace(x.turn.Reply, "(ran)", "(refused)", 1)
				return delivery.Report{Missed: true, Markdown: "Nothing was run, since what this would remove has changed:\n\n" + snip.Fenced("", "/"+o.Line)}, "", nil
			}
		}
	}
	for _, o := range orders {
		if err := flow.QueueLine(ctx, o.line); err != nil {
			return delivery.Report{}, "", err
		}
	}
	return delivery.Report{Markdown: "Running:\n\n" + commands}, "", nil
}

func (x *exchange) confirm(ctx context.Context, markdown string) (flow.Answer, error) {
	waiting := *x
	waiting.turn.Reply = strings.Replace(x.turn.Reply, "(ran)", "(waits for its Confirm button)", 1)
	if err := waiting.remember(ctx); err != nil {
		return flow.Answer{}, err
	}
	return flow.Ask(ctx, flow.Question{Text: "Run this?", Markdown: x.heard() + markdown, Choices: []string{"Confirm"}, RejectLabel: "Cancel", NoNotes: true})
}
