package app_test

import (
	"context"
	"log"
	"os"
	"strings"

	"aiflow/core/app"
	"aiflow/core/delivery"
	"aiflow/core/flow"
)

type greet struct {
	Name  string `arg:"NAME"`
	Times int    `flag:"times" config:"times" help:"how often to say it"`
}

func (g *greet) Run(context.Context) (delivery.Report, error) {
	return delivery.Report{Markdown: delivery.Escape(strings.Repeat("Hello, "+g.Name+". ", g.Times))}, nil
}

// A real program passes its flows to app.Main.
func ExampleRun() {
	state, err := os.MkdirTemp("", "aiflow")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(state)

	app.Run(context.Background(), app.Options{
		Flows: []flow.Flow{{
			Name: "greet", Help: "Say hello", Role: flow.Instant,
			New: func() flow.Job { return &greet{Times: 1} },
		}},
		Args:   []string{"greet", "--times", "2", "world"},
		Env:    []string{"AIFLOW_STATE_DIR=" + state},
		Stdout: os.Stdout,
	})
	// Output: Hello, world. Hello, world.
}
