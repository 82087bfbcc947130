package codegraph

import (
	"cmp"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

// maxFileBytes is the size past which a file is data or a bundle, and stays out.
const maxFileBytes = 1 << 20

// A Graph holds no file's text. It does not change, so it is safe for concurrent use.
type Graph struct {
	files  []file
	byPath map[string]int32
	// symbols are grouped by file, and edges name them by their place.
	symbols []lang.Symbol
	// symbolsSeen also counts those of the files that are not linked.
	symbolsSeen int
	// byCaller and byCallee hold the same edges, sorted by either end.
	byCaller, byCallee []edge
	index              index
}

type file struct {
	path string
	// The file's symbols are those from first up to end.
	first, end int32
	// neighbours are the files that it imports or calls, or that do so to it.
	neighbours []int32
}

// An edge is one call. Its caller is -1 at the top level of a file.
type edge struct{ caller, callee, file, line int32 }

// TopLevel is the kind of a Site outside any symbol.
const TopLevel = "top level"

// A Site is a line that makes a call, and the innermost symbol around it. Outside
// any symbol, that is the line itself with the kind TopLevel.
type Site struct {
	Symbol lang.Symbol `json:"symbol"`
	Line   int         `json:"line"`
}

// Size returns how many files were searched for the task, and how many symbols they have.
func (g *Graph) Size() (files, symbols int) { return len(g.files), g.symbolsSeen }

// Callers returns the places that call s, by path and line. The symbol may come
// from lang.Read.
func (g *Graph) Callers(s lang.Symbol) []Site {
	var sites []Site
	for _, e := range edgesOf(g.byCallee, g.find(s), func(e edge) int32 { return e.callee }) {
		line := int(e.line)
		caller := lang.Symbol{Path: g.files[e.file].path, Kind: TopLevel, Start: line, End: line}
		if e.caller >= 0 {
			caller = g.symbols[e.caller]
		}
		sites = append(sites, Site{caller, line})
	}
	slices.SortFunc(sites, func(a, b Site) int {
		return cmp.Or(strings.Compare(a.Symbol.Path, b.Symbol.Path), a.Line-b.Line, strings.Compare(a.Symbol.Name, b.Symbol.Name))
	})
	return slices.Compact(sites)
}

// Callees returns what s calls, each once, in the order of the calls.
func (g *Graph) Callees(s lang.Symbol) []lang.Symbol {
	var callees []lang.Symbol
	seen := map[int32]bool{}
	for _, e := range edgesOf(g.byCaller, g.find(s), func(e edge) int32 { return e.caller }) {
		if !seen[e.callee] {
			seen[e.callee] = true
			callees = append(callees, g.symbols[e.callee])
		}
	}
	return callees
}

// find returns the place of the symbol with s's path and name, or -1. Of several,
// it takes the one that starts where s does.
func (g *Graph) find(s lang.Symbol) int32 {
	found := int32(-1)
	if id, ok := g.byPath[s.Path]; ok {
		for at := g.files[id].first; at < g.files[id].end; at++ {
			if other := g.symbols[at]; other.Name == s.Name && (found < 0 || other.Start == s.Start) {
				found = at
			}
		}
	}
	return found
}

func edgesOf(sorted []edge, symbol int32, end func(edge) int32) []edge {
	if symbol < 0 {
		return nil
	}
	compare := func(e edge, id int32) int { return cmp.Compare(end(e), id) }
	from, _ := slices.BinarySearchFunc(sorted, symbol, compare)
	to, _ := slices.BinarySearchFunc(sorted, symbol+1, compare)
	return sorted[from:to]
}
