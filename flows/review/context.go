package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/flows/internal/codegraph"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

// functionHeader is the Op of a line that is not in its place, and only says what the hunk after it lies in.
const functionHeader = "@"

// hunksOf returns a file's hunks, each under git's line for its function, and the functions that they change.
func hunksOf(file change.File, s source) (lines []change.Line, touched []lang.Symbol) {
	for _, hunk := range file.Hunks {
		at, _ := bounds(hunk)
		header := change.Line{Op: functionHeader, Text: hunk.Function}
		first, named := at, false
		for _, line := range hunk.Lines {
			at = max(at, line.New)
			symbol, ok := s.around(at)
			if !ok || line.Op == " " {
				continue
			}
			if touched = append(touched, symbol); !named {
				if header.Text, named = symbol.Name, true; symbol.Start >= first {
					header.Text = ""
				}
			}
		}
		if header.Text != "" && (named || lang.Outlined(file.Path) == "" || len(s.lines) == 0) {
			lines = append(lines, header)
		}
		lines = append(lines, hunk.Lines...)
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

// An excerpt is some lines of a file that the change leaves alone, and the reason to show them.
type excerpt struct {
	path, role  string
	first, last int
	// key, unless zero, is the line that it is about. It is left out if that has been shown.
	key int
}

// restOf returns the lines of a changed function around its changed lines. Of a type, which may
// be a class with many methods, it takes only the nearest.
func restOf(symbol lang.Symbol, lines []change.Line) []excerpt {
	reach, first, last := 60, symbol.End, symbol.Start
	if symbol.Kind == lang.Class || symbol.Kind == lang.Type {
		reach = 10
	}
	var all []excerpt
	for _, line := range lines {
		if line.New < symbol.Start || line.New > symbol.End {
			continue
		}
		if first = min(first, line.New); line.New > last+2*reach && first < line.New {
			all, first = append(all, excerpt{symbol.Path, "is the rest of " + symbol.Name, max(symbol.Start, first-reach), last + reach, 0}), line.New
		}
		last = line.New
	}
	return append(all, excerpt{symbol.Path, "is the rest of " + symbol.Name, max(symbol.Start, first-reach), min(symbol.End, last+reach), 0})
}

// calls returns where the touched functions are called, and what they call. Callers come first, and every
// function gets its first before any gets a second: a changed contract breaks them, not the callees.
// A test has no callers, and what it calls is not what has changed.
func calls(graph *codegraph.Graph, touched []lang.Symbol) []excerpt {
	const each, beside, opening = 4, 6, 15
	var callers, callees [each][]excerpt
	for _, symbol := range touched {
		if graph == nil || lang.IsTest(symbol.Path) {
			continue
		}
		sites, called := graph.Callers(symbol), graph.Callees(symbol)
		// A function's calls to itself are shown with it, and would take the places of its callers.
		sites = slices.DeleteFunc(sites, func(site codegraph.Site) bool {
			return site.Symbol.Path == symbol.Path && symbol.Start <= site.Line && site.Line <= symbol.End
		})
		for i, site := range sites[:min(each, len(sites))] {
			callers[i] = append(callers[i], excerpt{site.Symbol.Path, "calls " + symbol.Name, site.Line - beside, site.Line + beside, site.Line})
		}
		for i, callee := range called[:min(each, len(called))] {
			callees[i] = append(callees[i], excerpt{callee.Path, "is called by " + symbol.Name, callee.Start, min(callee.End, callee.Start+opening), callee.Start})
		}
	}
	return slices.Concat(slices.Concat(callers[:]...), slices.Concat(callees[:]...))
}

// show lists, in at most room bytes, the lines of the excerpts that have not been shown.
func show(ctx context.Context, head git.View, excerpts []excerpt, shown map[string][]change.Line, room int) string {
	var out strings.Builder
	sources := map[string]source{}
	for _, e := range excerpts {
		if _, read := sources[e.path]; !read {
			sources[e.path] = readSource(ctx, head, e.path)
		}
		lines := slices.DeleteFunc(sources[e.path].span(e.first, e.last), func(l change.Line) bool {
			return slices.ContainsFunc(shown[e.path], func(seen change.Line) bool { return seen.New == l.New })
		})
		if !slices.ContainsFunc(lines, func(l change.Line) bool { return l.New == e.key || e.key == 0 && strings.TrimSpace(l.Text) != "" }) {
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
