package codegraph

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
)

const (
	// pieceLines is the most lines that are chosen or left out together.
	pieceLines = 60
	// mostFiles keeps a large budget from being spent on faint matches.
	mostFiles = 20
	// fileShare is the part of the budget that one file may take while others wait.
	fileShare = 5
)

// An Excerpt is what a budget had room for of one file.
type Excerpt struct {
	Hit
	// Text is the path as a heading, then numbered lines, with "…" for those left out.
	Text string `json:"text"`
}

// Pack reads the best hits and cuts them down to the parts that the task is about.
// The texts of the excerpts have at most chars characters in all.
func (g *Graph) Pack(task string, hits []Hit, chars int, read func(paths []string, visit func(path string, data []byte) error) error) ([]Excerpt, error) {
	rarity := g.rarities(task)
	hits = hits[:min(len(hits), mostFiles)]
	share := chars / max(1, min(fileShare, len(hits)))
	paths, sources := make([]string, len(hits)), map[string]string{}
	for i, hit := range hits {
		paths[i] = hit.Path
	}
	if err := read(paths, func(path string, data []byte) error { sources[path] = string(data); return nil }); err != nil {
		return nil, fmt.Errorf("read the best files: %w", err)
	}
	var excerpts []Excerpt
	for _, hit := range hits {
		const leastUseful = 600
		if text := excerpt(hit.Path, sources[hit.Path], rarity, min(chars, max(share, leastUseful))); text != "" {
			excerpts = append(excerpts, Excerpt{hit, text})
			chars -= utf8.RuneCountInString(text)
		}
	}
	return excerpts, nil
}

func (g *Graph) rarities(task string) map[string]float64 {
	rarity := map[string]float64{}
	for _, term := range queryTerms(task) {
		rarity[term] = g.index.rarity(term)
	}
	return rarity
}

// A piece is the lines from start up to end, counted from 0.
type piece struct {
	start, end int
	score      float64
}

// pieces cuts a file at its symbols, and keeps each with the comment above it.
func pieces(path, source string) (lines []string, cut []piece) {
	lines = slices.Collect(strings.Lines(source))
	starts := make([]bool, len(lines)+1)
	for _, s := range lang.Read(path, source).Symbols {
		start := min(s.Start-1, len(lines))
		for start > 0 && s.Start-start < pieceLines && isComment(lines[start-1]) {
			start--
		}
		starts[start] = true
	}
	for i := range lines {
		if last := len(cut) - 1; last < 0 || starts[i] || i-cut[last].start == pieceLines {
			cut = append(cut, piece{start: i})
		}
		cut[len(cut)-1].end = i + 1
	}
	return lines, cut
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && strings.ContainsAny(line[:1], "/#*@")
}

// sortPieces puts the best first. A term that is all over the file says little about where to look.
func sortPieces(lines []string, cut []piece, rarity map[string]float64) {
	counts, spread := make([]map[string]float64, len(cut)), map[string]float64{}
	for i, p := range cut {
		counts[i] = map[string]float64{}
		eachTerm(strings.Join(lines[p.start:p.end], ""), func(term []byte) {
			if rarity[string(term)] == 0 {
				return
			}
			if counts[i][string(term)]++; counts[i][string(term)] == 1 {
				spread[string(term)]++
			}
		})
	}
	for i, p := range cut {
		for _, term := range slices.Sorted(maps.Keys(counts[i])) {
			weight := rarity[term] * math.Log1p(float64(len(cut))/spread[term])
			cut[i].score += weight * saturate(counts[i][term], 0.5+float64(p.end-p.start)/pieceLines)
		}
	}
	slices.SortStableFunc(cut, func(a, b piece) int { return cmp.Compare(b.score, a.score) })
}

// excerpt returns the best pieces that fit, or of the very best as much as fits.
func excerpt(path, source string, rarity map[string]float64, chars int) string {
	const gap, longestLine = "…\n", 300
	lines, cut := pieces(path, source)
	if len(lines) == 0 {
		return ""
	}
	sortPieces(lines, cut, rarity)

	heading := "## " + clip(path, longestLine) + "\n"
	chars -= utf8.RuneCountInString(heading + gap + "\n")
	shown := make([]string, len(lines))
	for rank, p := range cut {
		if p.score == 0 && cut[0].score > 0 {
			break
		}
		var numbered []string
		left := chars - utf8.RuneCountInString(gap)
		for i := p.start; i < p.end; i++ {
			line := fmt.Sprintf("%d\t%s\n", i+1, clip(strings.TrimRight(lines[i], "\r\n"), longestLine))
			size := utf8.RuneCountInString(line)
			if size > left {
				break
			}
			numbered, left = append(numbered, line), left-size
		}
		if rank == 0 && len(numbered) < min(3, p.end-p.start) {
			return ""
		}
		if rank == 0 || len(numbered) == p.end-p.start {
			copy(shown[p.start:], numbered)
			chars = left
		}
	}
	var text strings.Builder
	text.WriteString(heading)
	for i, line := range shown {
		if line == "" && (i == 0 || shown[i-1] != "") {
			line = gap
		}
		text.WriteString(line)
	}
	return text.String() + "\n"
}

// clip also makes the text safe to print: valid, and without control characters.
func clip(text string, chars int) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return utf8.RuneError
		}
		return r
	}, snip.Chars(text, chars))
}

// Passages cuts a file into texts for an embedding model, each headed by the path.
// Tests and files that are not source have none.
func Passages(path string, data []byte) []string {
	const enough, most = 600, 1500 // characters; small models read little more than that
	if !lang.IsSource(path) || lang.IsTest(path) || len(data) > maxFileBytes {
		return nil
	}
	lines, cut := pieces(path, string(data))
	var passages, words []string
	size := 0
	for i, p := range cut {
		for _, line := range lines[p.start:p.end] {
			for word := range strings.FieldsSeq(line) {
				words, size = append(words, word), size+len(word)+1
			}
		}
		if size >= enough || i == len(cut)-1 && size > 0 {
			passages = append(passages, path+"\n"+clip(strings.Join(words, " "), most))
			words, size = words[:0], 0
		}
	}
	return passages
}
