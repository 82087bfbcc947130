package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

var errNoVision = errors.New("set vision_model, or VISION_MODEL, to a model that takes pictures, such as gpt-5.4-mini or anthropic/claude-haiku-4-5")

type reading struct {
	Answer    string `json:"answer,omitempty" jsonschema:"Your reply, in Markdown."`
	NoPicture bool   `json:"no_picture,omitempty" jsonschema:"True if you are told of a picture and cannot see it."`
}

// readAbout answers words that are about the material or, with none, about the earlier result.
func (x *exchange) readAbout(ctx context.Context) (delivery.Report, error) {
	if x.image != nil || x.document.Name != "" || x.outside != "" && x.ReplyTo == "" {
		return x.readMaterial(ctx)
	}
	if x.ReplyTo == "" { // a reply has been to the editor already
		if report, done, err := x.edit(ctx); done || err != nil {
			return report, err
		}
	}
	past, err := flow.PastRun(ctx, x.earlier.ID)
	if err != nil {
		return delivery.Report{}, err
	}
	text, links := reportText(past.Report)
	if text == "" {
		return delivery.Report{}, fmt.Errorf("run %s has no stored result to work from: it failed, or is older than keep_history", x.earlier.ID)
	}
	if err := cite.NewSources().Inherit(ctx, x.earlier.ID); err != nil { // a follow-up of this run needs its pages
		return delivery.Report{}, err
	}
	report, err := x.read(ctx, "the earlier result", strings.TrimSpace(text+"\n\n"+x.outside))
	report.Links, report.Sources = links, past.Report.Sources
	return report, err
}

func reportText(r delivery.Report) (text string, links []string) {
	parts := []string{r.Title, r.Markdown}
	for i, item := range r.Items {
		parts, links = append(parts, fmt.Sprintf("%d. %s %s\n%s %s", i+1, item.Title, item.URL, item.Summary, item.Remark)), append(links, item.URL)
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n")), slices.DeleteFunc(links, func(link string) bool { return link == "" })
}

// readMaterial answers from the picture, the document or the outside text.
func (x *exchange) readMaterial(ctx context.Context) (delivery.Report, error) {
	switch {
	case x.image != nil:
		return x.read(ctx, "the picture", x.outside)
	case x.document.Name != "":
		page, err := cite.NewSources().OpenFile(ctx, x.document.Name, func() ([]byte, error) { return x.document.Data, nil })
		if err != nil {
			return delivery.Report{}, err
		}
		return x.read(ctx, "the file", strings.TrimSpace(x.outside+"\n\n"+page.Text))
	}
	report, err := x.read(ctx, "the text", x.outside)
	report.Buttons = x.lookUpButton(ctx)
	// A stranger chose these links, so each is opened only on a tap.
	links := slices.Compact(guard.WebLinks(x.outside))
	for _, link := range links[:min(len(links), maxCommands)] {
		if x.offers("summarize") {
			report.Buttons = append(report.Buttons, delivery.Button{Label: "Summarise " + guard.Host(link), Flow: "summarize", Args: []string{"--", link}})
		}
	}
	return report, err
}

// read makes the one call that sees outside text. Its answer is shown, and goes nowhere else.
func (x *exchange) read(ctx context.Context, what, text string) (report delivery.Report, err error) {
	const mostBytes, bytesPerToken = 40_000, 2
	reader := agent.Agent[reading]{Name: "ask-reader", Label: "reader", Tier: agent.Fast, MaxOutput: 2000, Check: func(r reading) error {
		if strings.TrimSpace(r.Answer) == "" && (x.image == nil || !r.NoPicture) {
			return errors.New("the answer is empty")
		}
		return nil
	}}
	task := "The owner says: " + cmp.Or(x.words, "(nothing)")
	if x.image != nil {
		reader.Tier, reader.Images, task = agent.Default, [][]byte{x.image}, "A picture is attached.\n\n"+task
	}
	room, err := flow.Step(ctx, "room", nil, func(ctx context.Context) (int, error) { return reader.Room(ctx), nil })
	if err != nil {
		return report, err
	}
	if limit := min(mostBytes, cmp.Or(room*bytesPerToken, mostBytes)); len(text) > limit {
		text = cite.Excerpt(text, x.words, limit)
		report.Notes = []string{"only passages of " + what + " were read; summarize reads all of a file"}
	}
	if text != "" {
		task = "The material:\n" + snip.Fenced("", text) + "\n\n" + task
	}
	got, err := reader.Run(ctx, task)
	switch {
	case x.image == nil, errors.Is(err, agent.ErrBudget), context.Cause(ctx) != nil:
	case errors.Is(err, agent.ErrOutage):
		err = fmt.Errorf("%w; if that model takes no pictures, %s", err, errNoVision.Error()) // some servers report that as a fault of their own
	case err != nil:
		err = fmt.Errorf("%w; %w", err, errNoVision)
	case got.NoPicture:
		err = fmt.Errorf("the model saw no picture: %w", errNoVision)
	}
	if err != nil {
		return report, err
	}
	x.result.Action, x.result.Answer, x.turn.Reply, x.turn.Answers = read, got.Answer, hiddenAnswer, true
	report.Markdown = got.Answer + "\n\n*Unchecked: the model's reading of " + what + ".*"
	return report, nil
}

// hiddenAnswer stands in the history for what was written from outside text.
const hiddenAnswer = "(read it, and gave a result that you cannot see)"
