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

// readBytes is the most of a page that one call of the tool shows.
const readBytes = 4000

type searchArgs struct {
	Query string `json:"query" jsonschema:"A few keywords."`
}

type readArgs struct {
	Source string `json:"source" jsonschema:"The page's id."`
	Query  string `json:"query,omitempty" jsonschema:"Keywords to look for in the page."`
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

// ReadTool returns the tool "read_page", which shows the passages of a source
// that match a query.
func (s *Sources) ReadTool() agent.Tool {
	// The source is looked up before any call of the turn starts, so that the
	// outcome does not depend on which of them is faster.
	tool := agent.NewOrderedTool("read_page", "Read a page. A long one is cut to the passages that match the query.",
		func(_ context.Context, in readArgs) (agent.Work, error) {
			from, ok := s.find(in.Source)
			if !ok {
				return nil, unknownSource(in.Source)
			}
			return func(ctx context.Context) (string, error) { return s.show(ctx, from, in.Query, readBytes) }, nil
		})
	tool.Verb, tool.Noun = "reading", "page"
	return tool
}

// Read shows a model a source's id and title, and up to limit bytes of the
// passages that match query. Its fetch is a step.
func (s *Sources) Read(ctx context.Context, id, query string, limit int) (string, error) {
	from, ok := s.find(id)
	if !ok {
		return "", unknownSource(id)
	}
	return s.show(ctx, from, query, limit)
}

func (s *Sources) show(ctx context.Context, from source, query string, limit int) (string, error) {
	from, err := s.load(ctx, from)
	if err != nil {
		return "", fmt.Errorf("could not read %s: %w", from.url, err)
	}
	if strings.TrimSpace(query) == "" {
		query = from.title()
	}
	return from.heading() + "\n" + Excerpt(from.pages[0].Text, query, limit), nil
}

func unknownSource(name string) error {
	return fmt.Errorf("there is no source %q: use an id from the task or from a search, without changing it", snip.Line(name, 80))
}
