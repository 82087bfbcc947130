package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/internal/sandbox"
)

const (
	guestArgument = "--proof-guest"
	// The port is no framework's default, so that an app which ignores PORT is found out.
	host, port = "127.0.0.1", "18472"

	mostFaults   = 30
	exampleBytes = 2000
)

// The guest is whichever program holds this package, as the sandbox's relay is.
func init() {
	if len(os.Args) == 2 && os.Args[0] == sandbox.SelfPath && os.Args[1] == guestArgument {
		if err := runGuest(); err != nil {
			fmt.Fprintln(os.Stderr, "proof:", err)
			syscall.Exit(1)
		}
		// os.Exit would run a test binary's hooks, which sleep or write coverage.
		syscall.Exit(0)
	}
}

// A guest carries out an order within the sandbox, whose end also ends all that it has started.
type guest struct {
	order
	report Report
	// env is what the app's commands get, beside the sandbox's own.
	env  []string
	logs []titledLog
	// database is nil unless a server has been started for it.
	database *process
}

type titledLog struct {
	title string
	*log
}

func runGuest() error {
	g := &guest{env: []string{"HOST=" + host, "PORT=" + port}}
	data, err := os.ReadFile(orderFile)
	if err != nil {
		return err
	}
	if err := errors.Join(json.Unmarshal(data, &g.order), os.Remove(orderFile)); err != nil {
		return err
	}
	for _, step := range []struct {
		name string
		do   func()
	}{{"starting the database", g.startDatabase}, {building, g.build}, {"migrating", g.migrate}} {
		if len(g.report.Faults) == 0 {
			g.begin(step.name)
			step.do()
		}
	}
	if len(g.report.Faults) == 0 {
		g.runExamples()
		g.serve()
	}
	if g.database != nil && g.database.running.Err() != nil {
		g.databaseFailed(g.database.ending + " during the proof")
	}
	return g.save("")
}

// begin saves the report so far. If that fails, so does the last save, which counts.
func (g *guest) begin(step string) { _ = g.save(step) }

func (g *guest) save(step string) error {
	p := progress{g.report, step}
	p.Faults = snip.First(p.Faults, mostFaults, "There are %d more faults.")
	var output strings.Builder
	for _, l := range g.logs {
		fmt.Fprintf(&output, "%s\n%s\n", l.title, snip.Ends(l.String(), logBytes))
	}
	p.Output = snip.Ends(output.String(), outputBytes)
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(sandbox.OutDir, progressFile), data, 0o600)
}

func (g *guest) fault(format string, args ...any) {
	g.report.Faults = append(g.report.Faults, fmt.Sprintf(format, args...))
}

func (g *guest) skip(format string, args ...any) {
	g.report.Untried = append(g.report.Untried, fmt.Sprintf(format, args...))
}

func (g *guest) isNew() bool { return g.Blueprint.Stack != blueprint.Existing }

// shell starts one of the app's commands.
func (g *guest) shell(command string) *process {
	p := start(g.env, "/bin/sh", "-c", command)
	g.logs = append(g.logs, titledLog{"$ " + command, p.log})
	return p
}

func (g *guest) build() {
	if g.Commands.Build == "" {
		return
	}
	p := g.shell(g.Commands.Build)
	// Only a limit of the sandbox ends a build that hangs, so what it has printed is saved as it goes.
	for !p.endsWithin(time.Second) {
		g.begin(building)
	}
	if g.report.BuildFailed = p.failed; p.failed {
		g.fault("The build, `%s`, %s.%s", g.Commands.Build, p.ending, whatItPrinted(p))
	}
}

func (g *guest) migrate() {
	if g.Commands.Migrate == "" {
		return
	}
	p := g.shell(g.Commands.Migrate)
	if p.wait(g.Timeouts.Command); p.failed {
		g.fault("The migration, `%s`, %s.%s", g.Commands.Migrate, p.ending, whatItPrinted(p))
		return
	}
	if g.isNew() {
		p = g.shell(g.Commands.Migrate)
		if p.wait(g.Timeouts.Command); p.failed {
			g.fault("The migration, `%s`, must be repeatable, and the second time it %s.%s", g.Commands.Migrate, p.ending, whatItPrinted(p))
		}
	}
}

func (g *guest) runExamples() {
	for _, e := range g.Blueprint.Examples {
		g.begin(fmt.Sprintf("running the example `%s`", e.Command))
		p := g.shell(e.Command)
		p.wait(g.Timeouts.Command)
		switch {
		case p.failed:
			g.fault("The example `%s` %s.%s", e.Command, p.ending, whatItPrinted(p))
		case !strings.Contains(p.String(), strings.TrimSpace(e.Prints)):
			g.fault("The example `%s` must print %q.%s", e.Command, e.Prints, whatItPrinted(p))
		default:
			g.report.Examples = append(g.report.Examples, blueprint.Example{Command: e.Command, Prints: snip.Ends(p.String(), exampleBytes)})
		}
	}
}

// whatItPrinted is a sentence to end a fault with.
func whatItPrinted(p *process) string {
	const shown = 600
	if p.String() == "" {
		return " It printed nothing."
	}
	return " It printed: " + strings.Join(strings.Fields(snip.Ends(p.String(), shown)), " ")
}
