package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/codegraph"
	"aiflow/flows/internal/git"
)

// A retrieval is the code that a text is about, as --show-context --json prints it.
type retrieval struct {
	// Files are best first.
	Files []codegraph.Excerpt `json:"files"`
	// Map names the best files and symbols, for agents that can read them.
	Map     string `json:"map"`
	Indexed struct {
		Files   int `json:"files"`
		Symbols int `json:"symbols"`
	} `json:"indexed"`
	// EmbeddingModel is set if its ranking was fused in.
	EmbeddingModel string   `json:"embedding_model,omitempty"`
	Notes          []string `json:"notes,omitempty"`
}

func (r retrieval) code() string {
	var code strings.Builder
	for _, file := range r.Files {
		code.WriteString(file.Text)
	}
	return strings.TrimRight(code.String(), "\n")
}

func retrieve(ctx context.Context, view git.View, about string, chars, mapChars int) (r retrieval, err error) {
	graph, err := codegraph.Build(ctx, view, codegraph.Focus{Task: about})
	if err != nil {
		return r, fmt.Errorf("index the code: %w", err)
	}
	r.Indexed.Files, r.Indexed.Symbols = graph.Size()
	var similarity map[string]float64
	if model := agent.EmbeddingModel(ctx); model != "" && r.Indexed.Files > 0 {
		switch similarity, err = similarities(ctx, about, view); {
		case ctx.Err() != nil:
			return r, context.Cause(ctx)
		case err != nil:
			r.Notes = append(r.Notes, fmt.Sprintf("Ranked by words alone, since embedding failed: %v", err))
		default:
			r.EmbeddingModel = model
		}
	}
	read := func(paths []string, visit func(string, []byte) error) error {
		return view.ReadEach(ctx, paths, func(path string, data []byte) error {
			masked, _ := flow.MaskReversibly(ctx, path, string(data))
			return visit(path, []byte(masked))
		})
	}
	hits := graph.Search(about, similarity)
	if r.Map, err = graph.Map(about, hits, mapChars, read); err != nil || chars == 0 {
		return r, err
	}
	excerpts, err := graph.Pack(about, hits, chars, read)
	r.Files = append([]codegraph.Excerpt{}, excerpts...)
	return r, err
}

func (b *build) retrieve(ctx context.Context, about string, chars int) (string, error) {
	r, err := b.search(ctx, "retrieve", about, chars, 0)
	return r.code(), err
}

func (b *build) mapCode(ctx context.Context, about string, chars int) (string, error) {
	r, err := b.search(ctx, "map", about, 0, chars)
	return r.Map, err
}

func (b *build) search(ctx context.Context, step, about string, chars, mapChars int) (retrieval, error) {
	r, err := workspace.Look(ctx, b.space, step, fmt.Sprint(chars+mapChars, " ", about), func(ctx context.Context) (retrieval, error) {
		return retrieve(ctx, b.space.View(), about, chars, mapChars)
	})
	for _, note := range r.Notes {
		if !slices.Contains(b.notes, note) {
			b.notes = append(b.notes, note)
		}
	}
	return r, err
}

func (j *job) showContext(ctx context.Context) (delivery.Report, error) {
	alias, task := j.request()
	t, err := j.locate(ctx, alias)
	if err != nil {
		return delivery.Report{}, err
	}
	r, err := flow.Step(ctx, "retrieve", task, func(ctx context.Context) (retrieval, error) {
		snapshots, _, err := openStorage(ctx, t)
		if err != nil {
			return retrieval{}, err
		}
		tree, err := t.copyInto(ctx, snapshots)
		if err != nil {
			return retrieval{}, err
		}
		chars := j.crewSettings(j.Mode).Chars
		return retrieve(ctx, snapshots.View(tree), task, chars, crew.MapChars(chars))
	})
	if err != nil {
		return delivery.Report{}, err
	}
	if r.Indexed.Files == 0 {
		return delivery.Report{}, fmt.Errorf("%s has no text file to search: give another --repo", t.name())
	}
	report := delivery.Report{
		Title: fmt.Sprintf("Context from %d of %d files", len(r.Files), r.Indexed.Files), Notes: r.Notes, Result: r,
		// No line of an excerpt can close the fence: each starts with a number, "##" or "…".
		Markdown: "```\n" + r.code() + "\n```",
	}
	if j.Mode != local {
		report.Markdown = "Agents get this map:\n\n" + snip.Fenced("", r.Map) + "\n\nThe best passages, which they read as they need:\n\n" + report.Markdown
	}
	if r.EmbeddingModel != "" {
		report.Checks = []string{"ranked by words and by " + r.EmbeddingModel}
	}
	if len(r.Files) == 0 {
		report.Markdown = "No file matches the task. Use names or words that the code has."
	}
	return report, nil
}
