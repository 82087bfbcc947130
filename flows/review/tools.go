package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/internal/git"
	"aiflow/flows/review/internal/change"
)

const (
	linesPerRead = 200
	bytesPerRead = 12_000
	mostMatches  = 40
	longestMatch = 200
)

type readArgs struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty" jsonschema:"The first line to show."`
}

type searchArgs struct {
	Text string `json:"text" jsonschema:"Exact text, such as a name."`
}

// repositoryTools are none when there is only a diff.
func repositoryTools(c change.Change) []agent.Tool {
	if c.Head == (git.View{}) {
		return nil
	}
	read := agent.NewTool("read_file", "Read a file as it is after the change.", func(ctx context.Context, in readArgs) (string, error) {
		return flow.Step(ctx, "read file", in, func(ctx context.Context) (string, error) { return readLines(ctx, c, in) })
	})
	read.Verb, read.Noun = "reading", "file"
	search := agent.NewTool("search_code", "Find the lines of the repository that hold a text.", func(ctx context.Context, in searchArgs) (string, error) {
		return flow.Step(ctx, "search code", in, func(ctx context.Context) (string, error) { return searchLines(ctx, c, in.Text) })
	})
	search.Verb, search.Noun = "searching for", "text"
	return []agent.Tool{read, search}
}

func readLines(ctx context.Context, c change.Change, in readArgs) (string, error) {
	s, err := keptSource(ctx, c, in.Path)
	if err != nil {
		return "", err
	}
	lines := s.span(in.Line, max(in.Line, 1)+linesPerRead-1)
	parts, fits := split(lines, bytesPerRead)
	switch {
	case len(lines) == 0:
		return "", fmt.Errorf("%s has %d lines", in.Path, len(s.lines))
	case !fits:
		return "", fmt.Errorf("%s has lines too long to show", in.Path)
	}
	text := listing(parts[0])
	if last := parts[0][len(parts[0])-1].New; last < len(s.lines) {
		text += fmt.Sprintf("(the file goes on to line %d)", len(s.lines))
	}
	return text, nil
}

func searchLines(ctx context.Context, c change.Change, wanted string) (string, error) {
	if strings.TrimSpace(wanted) == "" {
		return "", errors.New("the text is empty")
	}
	c, err := c.Here(ctx)
	if err != nil {
		return "", err
	}
	var matches []string
	err = c.Head.Walk(ctx, func(path string, data []byte) error {
		if !strings.Contains(string(data), wanted) {
			return nil
		}
		// Only masked text can match, or a secret could be guessed letter by letter.
		for i, line := range strings.Split(guard.MaskFile(path, string(data)), "\n") {
			if !strings.Contains(line, wanted) {
				continue
			}
			if len(matches) == mostMatches {
				matches = append(matches, "(there are more)")
				return fs.SkipAll
			}
			matches = append(matches, matchLine(path, i+1, line))
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.SkipAll) {
		return "", err
	}
	return cmp.Or(strings.Join(matches, "\n"), "No line holds that text."), nil
}
