package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/internal/codegraph"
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
	s := source{lines: strings.Split(strings.TrimSuffix(guard.MaskFile(path, text), "\n"), "\n")}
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

// widen returns a file's hunks within the functions that they change, and those functions.
func widen(file change.File, s source) (lines []change.Line, touched []lang.Symbol) {
	const reach = 80 // of a very long function, this many lines to each side
	next := 1
	for i, hunk := range file.Hunks {
		first, last := bounds(hunk)
		from, to, at := first, last, first
		for _, line := range hunk.Lines {
			at = max(at, line.New)
			if symbol, ok := s.around(at); ok && line.Op != " " {
				from, to = min(from, symbol.Start), max(to, symbol.End)
				touched = append(touched, symbol)
			}
		}
		if first == 0 { // nothing but removed lines, so no place in the new file
			lines = append(lines, hunk.Lines...)
			continue
		}
		to = min(to, last+reach)
		for _, later := range file.Hunks[i+1:] {
			if following, _ := bounds(later); following > 0 {
				to = min(to, following-1)
				break
			}
		}
		lines = append(lines, s.span(max(from, first-reach, next), first-1)...)
		lines = append(append(lines, hunk.Lines...), s.span(last+1, to)...)
		next = max(last, to) + 1
	}
	return lines, slices.Compact(touched)
}

// bounds returns a hunk's first and last line in the new file, or zeros.
func bounds(hunk change.Hunk) (first, last int) {
	for _, line := range hunk.Lines {
		if last = max(last, line.New); first == 0 {
			first = line.New
		}
	}
	return first, last
}

// surroundings shows, in at most room bytes, where the touched functions are called
// and what they call. Callers come first, and every function gets its first
// before any gets a second: a changed contract breaks them, not the callees.
func surroundings(ctx context.Context, head git.View, graph *codegraph.Graph, touched []lang.Symbol, shown map[string][]change.Line, room int) string {
	if graph == nil {
		return ""
	}
	const each, beside, opening = 4, 8, 20
	type excerpt struct {
		path, role  string
		first, last int
	}
	var callers, callees [each][]excerpt
	for _, symbol := range touched {
		sites, called := graph.Callers(symbol), graph.Callees(symbol)
		for i, site := range sites[:min(each, len(sites))] {
			callers[i] = append(callers[i], excerpt{site.Symbol.Path, "calls " + symbol.Name, site.Line - beside, site.Line + beside})
		}
		for i, callee := range called[:min(each, len(called))] {
			callees[i] = append(callees[i], excerpt{callee.Path, "is called by " + symbol.Name, callee.Start, min(callee.End, callee.Start+opening)})
		}
	}

	var out strings.Builder
	sources := map[string]source{}
	for _, e := range slices.Concat(slices.Concat(callers[:]...), slices.Concat(callees[:]...)) {
		if _, read := sources[e.path]; !read {
			sources[e.path] = readSource(ctx, head, e.path)
		}
		lines := slices.DeleteFunc(sources[e.path].span(e.first, e.last), func(l change.Line) bool {
			return slices.ContainsFunc(shown[e.path], func(seen change.Line) bool { return seen.New == l.New })
		})
		if len(lines) == 0 {
			continue
		}
		text := fmt.Sprintf("\n## %s\n(for context: this %s)\n%s", oneLine(e.path), e.role, listing(lines))
		if out.Len()+len(text) > room {
			break
		}
		out.WriteString(text)
		shown[e.path] = append(shown[e.path], lines...)
	}
	return out.String()
}
