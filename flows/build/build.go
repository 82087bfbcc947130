// Package build finds the code in a repository that a task is about, and shows it.
package build

import (
	"context"
	"errors"
	"fmt"
	"os"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/codegraph"
)

// Flow returns the build command.
func Flow() flow.Flow {
	return flow.Flow{
		Name: "build",
		Help: "Find the code that a task is about (this version only shows context)",
		New:  func() flow.Job { return &job{Repo: ".", Chars: 24_000} },
	}
}

const leastChars, mostChars = 500, 1_000_000

type job struct {
	Task        string    `arg:"TASK" help:"what is to be done, in plain words"`
	Repo        flow.Path `flag:"repo" help:"the repository or folder"`
	ShowContext bool      `flag:"show-context" help:"print the code that is retrieved for the task; required, and needs no model"`
	Chars       int       `flag:"context-chars" help:"the most characters to retrieve"`
}

func (j *job) Validate() error {
	switch {
	case !j.ShowContext:
		return errors.New("this version of build only shows context and changes no code: add --show-context")
	case j.Chars < leastChars || j.Chars > mostChars:
		return fmt.Errorf("--context-chars is %d: give a number from %d to %d", j.Chars, leastChars, mostChars)
	case j.Repo == "":
		return errors.New("build reads a folder on the host: run it from the shell, with --repo DIR")
	}
	if info, err := os.Stat(string(j.Repo)); err != nil {
		return fmt.Errorf("--repo: %w", err)
	} else if !info.IsDir() {
		return fmt.Errorf("--repo: %s is a file: give its folder", j.Repo)
	}
	return nil
}

// Policy keeps retrieved code out of chat.
func (j *job) Policy() flow.Policy { return flow.Policy{NoSend: j.ShowContext} }

// A result is what --json prints.
type result struct {
	// Files are best first.
	Files   []codegraph.Excerpt `json:"files"`
	Indexed struct {
		Files   int `json:"files"`
		Symbols int `json:"symbols"`
	} `json:"indexed"`
	// EmbeddingModel is set if its ranking was fused in.
	EmbeddingModel string `json:"embedding_model,omitempty"`
}

type retrieval struct {
	Result result
	Notes  []string
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	found, err := flow.Step(ctx, "retrieve", j, j.retrieve)
	if err != nil {
		return delivery.Report{}, err
	}
	return report(found), nil
}

func (j *job) retrieve(ctx context.Context) (retrieval, error) {
	var found retrieval
	source, notes, err := open(ctx, string(j.Repo))
	if err != nil {
		return found, err
	}
	found.Notes = notes
	graph, err := codegraph.Build(source.walk)
	if err != nil {
		return found, fmt.Errorf("index %s: %w", j.Repo, err)
	}
	r := &found.Result
	if r.Indexed.Files, r.Indexed.Symbols = graph.Size(); r.Indexed.Files == 0 {
		return found, fmt.Errorf("%s has no text file to search: give another --repo", j.Repo)
	}
	var similarity map[string]float64
	if model := agent.EmbeddingModel(ctx); model != "" {
		switch similarity, err = similarities(ctx, j.Task, source); {
		case ctx.Err() != nil:
			return found, context.Cause(ctx)
		case err != nil:
			found.Notes = append(found.Notes, fmt.Sprintf("Ranked by words alone, since embedding failed: %v", err))
		default:
			r.EmbeddingModel = model
		}
	}
	excerpts, err := graph.Pack(j.Task, graph.Search(j.Task, similarity), j.Chars, source.read)
	r.Files = append([]codegraph.Excerpt{}, excerpts...)
	return found, err
}
