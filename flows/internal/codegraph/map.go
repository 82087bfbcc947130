package codegraph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"aiflow/flows/internal/lang"
)

// A map has at most this many files that are no tests, tests, and symbols of the best file.
const mappedFiles, mappedTests, mappedSymbols = 8, 3, 12

// Map lists the best hits and the best tests in at most chars bytes, each with the symbols
// that the task is about and their lines. It holds no code.
func (g *Graph) Map(task string, hits []Hit, chars int, read func(paths []string, visit func(path string, data []byte) error) error) (string, error) {
	var code, tests []string
	for _, hit := range hits {
		if test := lang.IsTest(hit.Path); !test && len(code) < mappedFiles {
			code = append(code, hit.Path)
		} else if test && lang.IsSource(hit.Path) && len(tests) < mappedTests {
			tests = append(tests, hit.Path)
		}
	}
	sources := map[string]string{}
	if err := read(slices.Concat(code, tests), func(path string, data []byte) error { sources[path] = string(data); return nil }); err != nil {
		return "", fmt.Errorf("read the best files: %w", err)
	}
	rarity, named := g.rarities(task), map[string]bool{}
	for word := range strings.FieldsFuncSeq(task, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		named[strings.ToLower(word)] = true
	}
	var text strings.Builder
	for rank, path := range slices.Concat(code, tests) {
		entry := mapFile(path, sources[path], rarity, named, max(3, mappedSymbols-2*rank))
		if text.Len()+len(entry) <= chars {
			text.WriteString(entry)
		}
	}
	return strings.TrimSpace(text.String()), nil
}

// mapFile names a file's best places, best first: symbols, or runs of lines where it has none.
// A symbol that the task names counts as much as the best match of words.
func mapFile(path, source string, rarity map[string]float64, named map[string]bool, most int) string {
	lines, cut := pieces(path, source)
	sortPieces(lines, cut, rarity)
	symbols := lang.Read(path, source).Symbols
	innermost := make([]int, len(lines)+1) // by line, the place of its symbol plus one
	for i, s := range symbols {
		for n := s.Start; n <= min(s.End, len(lines)); n++ {
			innermost[n] = i + 1
		}
	}
	scores, best := make([]float64, len(symbols)), 0.0
	var places []string
	for _, p := range cut {
		best = max(best, p.score)
		// A piece starts with the comment above its symbol.
		n := p.start
		for n < p.end-1 && isComment(lines[n]) {
			n++
		}
		if at := innermost[n+1]; at > 0 {
			scores[at-1] = max(scores[at-1], p.score)
		} else if len(symbols) == 0 && len(cut) > 1 && p.score > 0 && len(places) < min(most, 3) {
			places = append(places, fmt.Sprintf("lines %d-%d", p.start+1, p.end))
		}
	}
	var order []int
	for i, s := range symbols {
		parts := strings.Split(s.Name, ".")
		for _, part := range parts {
			if named[strings.ToLower(part)] {
				scores[i] += best / float64(len(parts))
			}
		}
		if scores[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range order[:min(most, len(order))] {
		places = append(places, fmt.Sprintf("%s %d-%d", clip(symbols[i].Name, 80), symbols[i].Start, symbols[i].End))
	}
	return strings.TrimSuffix(fmt.Sprintf("%s (%d lines): %s", clip(path, 300), len(lines), strings.Join(places, ", ")), ": ") + "\n"
}

// Neighbours returns the files that a file imports or calls, or that do so to it.
func (g *Graph) Neighbours(path string) (paths []string) {
	if id, ok := g.byPath[path]; ok {
		for _, other := range g.files[id].neighbours {
			paths = append(paths, g.files[other].path)
		}
	}
	return paths
}
