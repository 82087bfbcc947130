package eval

import (
	"embed"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
)

//go:embed prompts
var prompts embed.FS

// Flow returns the commands that replay those of the catalog.
func Flow(flows command.Catalog) flow.Flow {
	compare := func() flow.Job { return &compareJob{flows: flows} }
	const compareHelp = "Compare another model, or other prompts, with today's on your own cases"
	return flow.Flow{
		Name: "eval", Help: compareHelp, New: compare, Prompts: prompts,
		Commands: []flow.Flow{
			{Name: "eval run", Help: compareHelp, New: compare},
			{Name: "eval add", Help: "Keep a finished run as a case", Role: flow.Instant, New: func() flow.Job { return &addJob{flows: flows} }},
			{Name: "eval list", Help: "List the cases", Role: flow.Instant, New: func() flow.Job { return &listJob{flows: flows} }},
			{Name: "eval remove", Help: "Remove a case, so that its run can be pruned", Role: flow.Instant, New: func() flow.Job { return &removeJob{flows: flows} }},
			{Name: "eval prompts", Help: "Write out the built-in prompts", Role: flow.Instant, New: func() flow.Job { return &promptsJob{flows: flows, Dir: "prompts"} }},
			{Name: "runs replay", Help: "Run a finished run again offline; with --model, call that model instead", New: func() flow.Job { return &replayJob{flows: flows} }},
		},
	}
}
