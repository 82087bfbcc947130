package ask

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
)

// Sizes are by agent.Tokens, which errs high.
const (
	// maxWordTokens is the longest message that is routed, about 1,200 letters of English.
	maxWordTokens = 400
	// taskTokens are for the commands, the message and the turns, which get what the others leave.
	taskTokens = 1950
	// leastTurnTokens keep the last turn in sight, however many commands there are.
	leastTurnTokens = 150
	maxCommands     = 3
)

// A choice has one of Commands, Read, Answer and Question.
type choice struct {
	Commands []string `json:"commands,omitempty"`
	Attach   bool     `json:"attach,omitempty"`
	Read     bool     `json:"read,omitempty"`
	Answer   string   `json:"answer,omitempty"`
	Question string   `json:"question,omitempty"`
}

func router() agent.Agent[choice] {
	return agent.Agent[choice]{Name: "ask-router", Label: "router", Tier: agent.Fast, MaxOutput: 1000}
}

// offered leaves out ask itself, and a command that is only short for one of its own, as feeds is for feeds list.
func offered(all []flow.Command) []flow.Command {
	return slices.DeleteFunc(slices.Clone(all), func(c flow.Command) bool {
		return c.Name == name || c.Usage == c.Name && slices.ContainsFunc(all, func(other flow.Command) bool {
			return other.Name == c.Name+" list" || other.Help == c.Help && strings.HasPrefix(other.Name, c.Name+" ")
		})
	})
}

func (x *exchange) offers(command string) bool {
	return slices.ContainsFunc(x.commands, func(c flow.Command) bool { return c.Name == command })
}

// route has the router choose, and acts on that. Notes on a question for Confirm have it choose again.
func (x *exchange) route(ctx context.Context) (delivery.Report, error) {
	for revised := false; ; revised = true {
		chosen, orders, err := x.choose(ctx)
		switch {
		case err != nil:
			return delivery.Report{}, err
		case chosen.Read && len(orders) == 0:
			return x.readAbout(ctx)
		case len(orders) == 0:
			return x.say(ctx, chosen), nil
		}
		x.turn.Reply = "(ran) " + strings.Join(chosen.Commands, "; ")
		report, notes, err := x.start(ctx, orders, revised)
		if notes == "" {
			return report, err
		}
		x.history = append(x.history, turn{Words: x.words, Reply: "(proposed) " + strings.Join(chosen.Commands, "; ")})
		x.words, x.result = snip.Start(notes, 1000), result{Transcript: x.result.Transcript}
	}
}

// choose sends a command that does not parse back to the router, with the reason.
func (x *exchange) choose(ctx context.Context) (chosen choice, orders []order, err error) {
	picker := router()
	var first []string
	picker.Check = func(c choice) (err error) {
		if len(first) == 0 {
			first = c.Commands
		}
		switch {
		case len(c.Commands) > maxCommands:
			return fmt.Errorf("give at most %d commands", maxCommands)
		case len(c.Commands) == 0 && c.Read && !x.hasMaterial() && x.earlier.ID == "":
			return errors.New("there is nothing to read: answer, ask, or pick a command")
		case len(c.Commands) == 0 && !c.Read && strings.TrimSpace(c.Answer+c.Question) == "":
			return errors.New("give one of commands, read, answer and question")
		}
		if orders, err = x.check(ctx, c); !slices.Equal(c.Commands, first) {
			confirmSubstitutes(orders, first)
		}
		return err
	}
	x.destinations = flow.Destinations(ctx)
	chosen, err = picker.Run(ctx, x.task())
	switch {
	case errors.Is(err, agent.ErrNoAnswer) && x.ReplyTo != "" && x.offers(followUp):
		// A model too weak to choose still gets a reply's usual meaning.
		chosen = choice{Commands: []string{followUp + " " + x.earlier.ID + " " + strings.Join(strings.Fields(x.words), " ")}}
		orders, err = x.check(ctx, chosen)
	case errors.Is(err, agent.ErrNoAnswer):
		err = fmt.Errorf("the message led to no command that works; reword it, or see /help: %w", err)
	}
	return chosen, orders, err
}

// confirmSubstitutes holds back an instant command that the router picked only once its first
// choice was refused. It may follow the error's advice and not the owner, and change a setting.
func confirmSubstitutes(orders []order, first []string) {
	for i, o := range orders {
		wanted := slices.ContainsFunc(first, func(text string) bool { return strings.HasPrefix(bare(text)+" ", o.Name+" ") })
		orders[i].NeedsConfirm = o.NeedsConfirm || o.Instant && !wanted
	}
}

// task is all that the router is told. Nothing may enter it that the owner, the router or code did not write.
func (x *exchange) task() string {
	list := commandList(x.commands)
	var facts strings.Builder
	facts.WriteString("It is " + x.now.Format("15:04") + ".\n")
	if len(x.destinations) > 0 {
		facts.WriteString("Only if asked, --to NAME sends a command's result to one of: " + strings.Join(x.destinations, ", ") + ".\n")
	}
	if x.ReplyTo != "" {
		fmt.Fprintf(&facts, "The message replies to the result of %s, run %s.\n", x.earlier.Flow, x.earlier.ID)
	} else if x.earlier.ID != "" {
		fmt.Fprintf(&facts, "The last result was of %s, run %s.\n", x.earlier.Flow, x.earlier.ID)
	}
	switch {
	case x.image != nil:
		facts.WriteString("A picture comes with the message.\n")
	case x.document.Name != "":
		facts.WriteString("A file comes with the message.\n")
	case x.outside != "":
		facts.WriteString("Forwarded or quoted text comes with the message.\n")
	}
	facts.WriteString("The message: " + x.words)
	turns := lastTurns(x.history, max(leastTurnTokens, taskTokens-agent.Tokens(list+facts.String())))
	if turns != "" {
		turns = "Before:\n" + turns + "\n"
	}
	return list + "\n" + turns + facts.String()
}

// commandList has every command, and as many of each one's flags as leave room for the message and a turn.
// The flags stand apart from the usage, which a small model copies whole.
func commandList(commands []flow.Command) string {
	const mostFlags = 12
	for flags := mostFlags; ; flags-- {
		var list strings.Builder
		list.WriteString("Commands, with optional flags in parentheses:\n")
		for _, c := range commands {
			list.WriteString(c.Usage + ": " + c.Help)
			if shown := c.Flags[:min(flags, len(c.Flags))]; len(shown) > 0 {
				list.WriteString(" (" + strings.Join(shown, " ") + ")")
			}
			list.WriteString("\n")
		}
		if flags == 0 || agent.Tokens(list.String()) <= taskTokens-maxWordTokens-leastTurnTokens {
			return list.String()
		}
	}
}

// say shows the router's own words.
func (x *exchange) say(ctx context.Context, c choice) delivery.Report {
	if strings.TrimSpace(c.Answer) == "" {
		x.result.Action, x.result.Answer, x.turn.Reply = askedBack, c.Question, c.Question
		return delivery.Report{Markdown: c.Question}
	}
	text := strings.TrimSpace(c.Answer + "\n\n" + c.Question)
	x.result.Action, x.result.Answer, x.turn.Reply, x.turn.Answers = answered, text, text, true
	return delivery.Report{Markdown: text + "\n\n*Unchecked: from the model's memory.*", Buttons: x.lookUpButton(ctx)}
}

const followUp = "follow-up"

// lookUpButton has research answer the same words, with this run's answer for context.
func (x *exchange) lookUpButton(ctx context.Context) []delivery.Button {
	if !x.offers(followUp) || x.words == "" {
		return nil
	}
	return []delivery.Button{{Label: "Check on the web", Flow: followUp, Args: []string{"--", flow.RunID(ctx), flow.Mask(ctx, x.words)}}}
}
