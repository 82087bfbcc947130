package chat

import (
	"slices"
	"strings"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/store"
)

// A builtIn is a command that is answered in the event's own transaction, so
// at once, however busy the runner is.
type builtIn struct {
	name, args string
	// help is empty for one that is not listed.
	help string
	do   func(t *exchange, rest string) error
}

func builtIns() []builtIn {
	return []builtIn{
		{"status", "", "What is running, and what comes next", (*exchange).status},
		{"runs", "", "The latest runs", (*exchange).runs},
		{"run", "[ID]", "A run's result and calls", (*exchange).run},
		{"cancel", "[ID]", "Stop a run", (*exchange).cancel},
		{"retry", "[ID]", "Resume a failed or cancelled run", (*exchange).retry},
		{"cost", "", "Spend against the caps", (*exchange).cost},
		{"help", "[COMMAND]", "List the commands, or explain one", (*exchange).help},
		{"start", "", "", (*exchange).welcome},
		{"schedule", "", "", (*exchange).schedule}, // the catalog lists it
		{"schedules", "", "", (*exchange).schedule},
		{"approve", "", "", answerByRun(store.Approve)},
		{"revise", "", "", answerByRun(store.Revise)},
		{"reject", "", "", answerByRun(store.Reject)},
	}
}

// keys are what outbox.BuiltIn buttons do.
func keys() map[string]func(t *exchange, argument string) error {
	return map[string]func(*exchange, string) error{
		"cancel":              (*exchange).cancel,
		"retry":               (*exchange).retry,
		"restart":             (*exchange).restart,
		string(store.Approve): (*exchange).approve,
		string(store.Reject):  func(t *exchange, id string) error { return t.answer(id, store.Reject, "") },
		string(store.Revise):  (*exchange).askForNotes,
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

// chatName spells a command as a bot's menu allows.
func chatName(synopsis string) string {
	first, rest := command.CutWord(synopsis)
	return strings.TrimSpace(strings.ReplaceAll(first, "-", "_") + " " + rest)
}

// offered leaves out what one of chat's own commands hides, as /runs does runs replay.
func offered(catalog command.Catalog) command.Catalog {
	return slices.DeleteFunc(catalog.Remote(), func(c *command.Command) bool {
		first, _ := command.CutWord(c.Name)
		return slices.Contains(Reserved(), first) && first != "schedule"
	})
}

// Menu returns the bot's command menu.
func Menu(catalog command.Catalog) []channel.Command {
	var menu []channel.Command
	for _, c := range offered(catalog) {
		name, _ := command.CutWord(chatName(c.Name))
		if !slices.ContainsFunc(menu, func(entry channel.Command) bool { return entry.Name == name }) {
			menu = append(menu, channel.Command{Name: name, Description: c.Help})
		}
	}
	for _, b := range builtIns() {
		if b.help != "" {
			menu = append(menu, channel.Command{Name: b.name, Description: b.help})
		}
	}
	return menu
}
