package chat

import (
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/store"
	"aiflow/core/internal/telegram"
)

// A builtIn is a command that is answered in the update's own transaction, so
// at once, however busy the runner is.
type builtIn struct {
	name, args string
	// help is empty for one that is not listed.
	help string
	do   func(t *turn, rest string) error
}

func builtIns() []builtIn {
	return []builtIn{
		{"status", "", "What is running, and what comes next", (*turn).status},
		{"runs", "", "The latest runs", (*turn).runs},
		{"run", "[ID]", "A run's result and calls", (*turn).run},
		{"cancel", "[ID]", "Stop a run", (*turn).cancel},
		{"retry", "[ID]", "Resume a failed or cancelled run", (*turn).retry},
		{"cost", "", "Spend against the caps", (*turn).cost},
		{"schedule", "[add|pause|resume|remove ...]", "List or change schedules", (*turn).schedule},
		{"help", "", "List the commands", (*turn).help},
		{"start", "", "", (*turn).help},
		{"schedules", "", "", (*turn).schedule},
		{"approve", "", "", answerByRun(store.Approve)},
		{"revise", "", "", answerByRun(store.Revise)},
		{"reject", "", "", answerByRun(store.Reject)},
	}
}

// keys are what outbox.BuiltIn buttons do.
func keys() map[string]func(t *turn, argument string) error {
	return map[string]func(*turn, string) error{
		"cancel":              (*turn).cancel,
		"retry":               (*turn).retry,
		"restart":             (*turn).restart,
		string(store.Approve): (*turn).approve,
		string(store.Reject):  func(t *turn, id string) error { return t.answer(id, store.Reject, "") },
		string(store.Revise):  (*turn).askForNotes,
	}
}

// Reserved lists the names that no flow may take.
func Reserved() []string {
	var names []string
	for _, b := range builtIns() {
		names = append(names, b.name)
	}
	return names
}

// chatName spells a command as Telegram allows.
func chatName(synopsis string) string {
	first, rest := command.CutWord(synopsis)
	return strings.TrimSpace(strings.ReplaceAll(first, "-", "_") + " " + rest)
}

// offered leaves out what one of chat's own commands hides, as /runs does runs replay.
func offered(catalog command.Catalog) command.Catalog {
	return slices.DeleteFunc(catalog.Remote(), func(c *command.Command) bool {
		first, _ := command.CutWord(c.Name)
		return slices.Contains(Reserved(), first)
	})
}

// Menu returns the bot's command menu.
func Menu(catalog command.Catalog) []telegram.Command {
	var menu []telegram.Command
	for _, c := range offered(catalog) {
		name, _ := command.CutWord(chatName(c.Name))
		if !slices.ContainsFunc(menu, func(entry telegram.Command) bool { return entry.Name == name }) {
			menu = append(menu, telegram.Command{Name: name, Description: c.Help})
		}
	}
	for _, b := range builtIns() {
		if b.help != "" {
			menu = append(menu, telegram.Command{Name: b.name, Description: b.help})
		}
	}
	return menu
}

func (t *turn) help(string) error {
	var flows, others []string
	for _, c := range offered(t.Runner.Catalog) {
		line := "- " + delivery.Escape("/"+chatName(c.Synopsis())+": "+c.Help)
		if flags := c.RemoteFlags(); len(flags) > 0 && c.Role == flow.Queued {
			line += " `" + strings.Join(flags, " ") + "`"
		}
		flows = append(flows, line)
	}
	for _, b := range builtIns() {
		if b.help != "" {
			others = append(others, "- "+delivery.Escape(strings.TrimSpace("/"+b.name+" "+b.args)+": "+b.help))
		}
	}
	return t.reply(delivery.Report{Title: "aiflow", Markdown: fmt.Sprintf(
		"%s\n\n**Operate**\n\n%s\n\nFlows that use a model also take `--model --max-cost --token-budget --max-turns --max-parallel --timeout`.",
		strings.Join(flows, "\n"), strings.Join(others, "\n"))})
}
