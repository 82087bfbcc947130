package review

import (
	"context"
	"fmt"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

// A source is a file as it stands after the change, with its secrets masked.
type source struct {
	lines []string
	// inner holds, for each line, the innermost function or type around it.
	inner []*lang.Symbol
}

// mostSourceBytes bounds the memory of a file's lines and outline. Of a larger one, only the hunks are shown.
const mostSourceBytes = 2 << 20

func openSource(ctx context.Context, head git.View, path string) (source, error) {
	data, err := head.Read(ctx, path)
	if err != nil {
		return source{}, err
	}
	if len(data) > mostSourceBytes {
		return source{}, fmt.Errorf("%s is larger than %d MiB", path, mostSourceBytes>>20)
	}
	return newSource(path, data), nil
}

// keptSource prefers a changed file as it was when the review began.
func keptSource(ctx context.Context, c change.Change, path string) (source, error) {
	if text, kept := c.Kept[path]; kept {
		return newSource(path, []byte(text)), nil
	}
	c, err := c.Here(ctx)
	if err != nil {
		return source{}, err
	}
	return openSource(ctx, c.Head, path)
}

func newSource(path string, data []byte) source {
	text := strings.ToValidUTF8(strings.ReplaceAll(string(data), "\r\n", "\n"), "\uFFFD")
	s := source{lines: strings.Split(strings.TrimSuffix(change.WithoutData(path, guard.MaskFile(path, text)), "\n"), "\n")}
	s.inner = make([]*lang.Symbol, len(s.lines))
	for _, symbol := range lang.Read(path, string(data)).Symbols {
		for i := max(symbol.Start, 1) - 1; i < min(symbol.End, len(s.lines)); i++ {
			if outer := s.inner[i]; outer == nil || symbol.End-symbol.Start < outer.End-outer.Start {
				s.inner[i] = &symbol
			}
		}
	}
	return s
}

// readSource gives an empty source for a file that cannot be had: its hunks are then all there is.
func readSource(ctx context.Context, head git.View, path string) source {
	s, _ := openSource(ctx, head, path)
	return s
}

// span returns those of the lines from first to last that the file has.
func (s source) span(first, last int) []change.Line {
	var lines []change.Line
	for n := max(first, 1); n <= min(last, len(s.lines)); n++ {
		lines = append(lines, change.Line{Op: " ", New: n, Text: s.lines[n-1]})
	}
	return lines
}

// around returns the innermost function or type that holds a line.
func (s source) around(line int) (lang.Symbol, bool) {
	if line < 1 || line > len(s.inner) || s.inner[line-1] == nil {
		return lang.Symbol{}, false
	}
	return *s.inner[line-1], true
}
