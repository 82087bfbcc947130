package chat

import (
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
)

const commonFlags = "Flows that use a model also take `--model --max-cost --token-budget --max-turns --max-parallel --timeout`."

// examples are what /start shows, of the commands that this aiflow has.
func examples() []struct{ command, line, does string } {
	return []struct{ command, line, does string }{
		{"ask", "What changed in SQLite this year?", "or any plain message, link or file"},
		{"digest", "/digest", "what is new in your feeds"},
		{"less", "/less crypto", "steer the digest; /settings shows the rest"},
		{"research", "/research Is WAL mode safe on NFS?", "an answer with checked sources"},
		{"digest", "/schedule add morning weekdays 8am digest", "a run at set times"},
		{"remind", "/remind tomorrow at 9 call the dentist", "a reminder"},
		{"search", "/search Europa", "something that you were sent before"},
	}
}

func (t *exchange) welcome(string) error {
	var lines []string
	for _, e := range examples() {
		if t.Runner.Catalog.Named(e.command) != nil {
			lines = append(lines, "`"+e.line+"`: "+e.does)
		}
	}
	return t.reply(delivery.Report{Title: "Try one of these", Markdown: bullets(lines) + "\n/help lists every command, and `/help COMMAND` explains one."})
}

func (t *exchange) help(topic string) error {
	if topic = strings.Join(strings.Fields(strings.ToLower(strings.TrimPrefix(topic, "/"))), " "); topic != "" {
		return t.helpOn(strings.ReplaceAll(topic, "_", "-"))
	}
	var flows, short, own []string
	listed := map[string]bool{}
	for _, c := range offered(t.Runner.Catalog) {
		first, _ := command.CutWord(c.Name)
		switch {
		case listed[first]:
		case c.Queued():
			flows = append(flows, delivery.Escape("/"+chatName(c.Synopsis())+": "+c.Help))
		default:
			short = append(short, "/"+chatName(first))
		}
		listed[first] = true
	}
	for _, b := range builtIns() {
		if b.help != "" {
			own = append(own, "/"+b.name)
		}
	}
	return t.reply(delivery.Report{Title: "aiflow", Markdown: fmt.Sprintf(
		"%s\n**Set up and look up:** %s\n\n**Operate:** %s\n\n`/help COMMAND` explains one, with its flags. /start shows examples.",
		bullets(flows), delivery.Escape(strings.Join(short, " ")), strings.Join(own, " "))})
}

func (b builtIn) line() string {
	return delivery.Escape(strings.TrimSpace("/"+b.name+" "+b.args) + ": " + b.help)
}

// helpOn explains a command, and those that start with its name.
func (t *exchange) helpOn(topic string) error {
	var parts, names []string
	queued := false
	for _, c := range offered(t.Runner.Catalog) {
		if names = append(names, c.Name); strings.HasPrefix(c.Name+" ", topic+" ") {
			parts, queued = append(parts, explainCommand(c)), queued || c.Queued()
		}
	}
	for _, b := range builtIns() {
		if names = append(names, b.name); b.name == topic && b.help != "" {
			parts = append(parts, b.line())
		}
	}
	if len(parts) == 0 {
		if nearest := config.Nearest(topic, names); nearest != "" && nearest != topic {
			return mistakef("There is no help on that. Did you mean /help %s?", nearest)
		}
		return mistakef("There is no help on that. /help lists the commands.")
	}
	for _, e := range examples() {
		if strings.HasPrefix(e.line, "/"+topic+" ") {
			parts = append(parts, "For example: `"+e.line+"`")
		}
	}
	if queued {
		parts = append(parts, commonFlags)
	}
	return t.reply(delivery.Report{Markdown: strings.Join(parts, "\n\n")})
}

func explainCommand(c *command.Command) string {
	var lines []string
	form := c.Form()
	for _, argument := range form.Arguments {
		if argument.Help != "" {
			lines = append(lines, delivery.Escape(argument.Name+": "+argument.Help))
		}
	}
	for _, flag := range form.Flags {
		lines = append(lines, "`--"+flag.Name+"` "+delivery.Escape(flag.Help))
	}
	if form.TakesFile {
		lines = append(lines, "It takes a file: attach one, with the command as its caption")
	}
	return fmt.Sprintf("**%s**: %s\n\n%s", delivery.Escape("/"+chatName(c.Synopsis())), delivery.Escape(c.Help), bullets(lines))
}
