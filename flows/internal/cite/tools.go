package cite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/core/web"
)

// ReadBytes is the most of a page that one call of the tool shows.
const ReadBytes = 12_000

type searchArgs struct {
	Query string `json:"query" jsonschema:"A few keywords."`
}

type readArgs struct {
	Source  string `json:"source" jsonschema:"The page's id."`
	Query   string `json:"query,omitempty" jsonschema:"Keywords to look for in the page."`
	Section string `json:"section,omitempty" jsonschema:"A heading, to read its section."`
	Offset  int    `json:"offset,omitempty" jsonschema:"Where to read on from."`
}

// SearchTool returns the tool "search", whose hits become readable.
func (s *Sources) SearchTool() agent.Tool {
	tool := agent.NewTool("search", "Search the web. Gives pages, each with an id for read_page.",
		func(ctx context.Context, in searchArgs) (string, error) {
			hits, err := s.Search(ctx, in.Query)
			if err == nil && len(hits) == 0 {
				return "Nothing found. Try fewer or other words.", nil
			}
			return List(hits), err
		})
	tool.Verb, tool.Noun = "running", "search"
	return tool
}

// Search is a step that makes its hits readable.
func (s *Sources) Search(ctx context.Context, query string) ([]web.Hit, error) {
	found, err := flow.Step(ctx, searchStep, query, func(ctx context.Context) ([]web.Hit, error) {
		hits, err := web.Search(ctx, query)
		if errors.Is(err, web.ErrOffline) {
			return searchStored(ctx, query)
		}
		return hits, err
	})
	if err != nil {
		return nil, fmt.Errorf("search failed: %w", err)
	}
	var hits []web.Hit
	seen := map[string]bool{"": true}
	for _, hit := range found {
		if id := s.Allow(hit.URL, hit.Title); !seen[id] {
			hits, seen[id] = append(hits, hit), true
		}
	}
	return hits, nil
}

// List shows hits to a model, with their ids.
func List(hits []web.Hit) string {
	var lines []string
	for _, hit := range hits {
		host, _, _ := strings.Cut(identity(hit.URL), "/")
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("[%s] %s (%s) %s", ID(hit.URL), hit.Title, host, hit.Snippet)))
	}
	return strings.Join(lines, "\n")
}

// ReadTool returns the tool "read_page". It shows a short source whole, and of a long one
// the start, a section, the text from an offset, or the passages that match a query.
func (s *Sources) ReadTool() agent.Tool { return s.ReadToolWithin(ReadBytes) }

// ReadToolWithin is ReadTool for an agent that has room for only limit bytes a call.
func (s *Sources) ReadToolWithin(limit int) agent.Tool {
	// The source is looked up before any call of the turn starts, so that the
	// outcome does not depend on which of them is faster.
	tool := agent.NewOrderedTool("read_page", "Read a page. A long one comes in parts: give a query, a section or an offset.",
		func(_ context.Context, in readArgs) (agent.Work, error) {
			from, ok := s.find(in.Source)
			if !ok {
				return nil, unknownSource(in.Source)
			}
			return func(ctx context.Context) (string, error) {
				view, err := s.show(ctx, from, in, Size{Whole: limit, Excerpt: limit})
				return view.Text, err
			}, nil
		})
	tool.Verb, tool.Noun = "reading", "page"
	return tool
}

// A Size says how much of a page to show: all of one with up to Whole bytes, and Excerpt
// bytes of a longer one.
type Size struct{ Whole, Excerpt int }

// A View is what a model is shown of a page, under its id and title.
type View struct {
	ID, Text string
	Whole    bool
}

// Read shows a source whole, or the passages that match query and the page's outline. Its
// fetch is a step.
func (s *Sources) Read(ctx context.Context, id, query string, size Size) (View, error) {
	from, ok := s.find(id)
	if !ok {
		return View{}, unknownSource(id)
	}
	return s.show(ctx, from, readArgs{Query: query}, size)
}

func (s *Sources) show(ctx context.Context, from source, in readArgs, size Size) (View, error) {
	from, err := s.load(ctx, from)
	if err != nil {
		return View{}, err
	}
	text := from.pages[0].Text
	whole := len(text) <= size.Whole
	if !whole {
		text, err = newLayout(text).view(in, size.Excerpt)
	}
	return View{ID: from.id, Text: from.heading() + "\n" + text, Whole: whole}, err
}

func unknownSource(name string) error {
	return fmt.Errorf("there is no source %q: use an id from the task or from a search, without changing it", snip.Line(name, 80))
}
