package cite

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"aiflow/flows/internal/text/stem"
)

const (
	passageBytes = 600
	gap          = "\n[…]\n"
	stemRunes    = 6
)

// Excerpt returns at most limit bytes of text: all of it, or the passages that
// match query best, in their own order and with each gap shown.
func Excerpt(text, query string, limit int) string {
	if len(text) <= limit {
		return text
	}
	parts := passages(text)
	scores := score(parts, query)
	var chosen []int
	room := limit - len(gap)
	for _, i := range bestFirst(scores) {
		if size := len(parts[i]) + len(gap); size <= room {
			chosen, room = append(chosen, i), room-size
		}
	}
	slices.Sort(chosen)
	var out strings.Builder
	next := 0
	for _, i := range chosen {
		if i > next {
			out.WriteString(gap)
		}
		out.WriteString(parts[i])
		next = i + 1
	}
	if next < len(parts) {
		out.WriteString(gap)
	}
	return strings.TrimSpace(out.String())
}

// passages cuts text where a paragraph ends, or else a sentence, a line or a word.
func passages(text string) []string {
	var parts []string
	for len(text) > passageBytes {
		end := passageBytes
		for end > passageBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		for _, seam := range []string{"\n\n", ". ", ".\n", "。", "\n", " "} {
			if at := strings.LastIndex(text[:end], seam); at > passageBytes/4 {
				end = at + len(seam)
				break
			}
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
	return append(parts, text)
}

// score rates texts by the words that they share with query. A rare word counts
// for more, and each repeat of one for less.
func score(texts []string, query string) []float64 {
	wanted := map[string]int{}
	for from, to := range spans(query) {
		if term := stem.Prose(string(appendFolded(nil, query[from:to])), stemRunes); wanted[term] == 0 {
			wanted[term] = len(wanted) + 1
		}
	}
	spread := make([]int, len(wanted)+1)
	found := make([][]int, len(texts))
	var buffer []byte
	for i, text := range texts {
		for from, to := range spans(text) {
			buffer = appendFolded(buffer[:0], text[from:to])
			if term := wanted[stem.Prose(string(buffer), stemRunes)]; term > 0 {
				found[i] = append(found[i], term)
			}
		}
		slices.Sort(found[i])
		for _, term := range slices.Compact(slices.Clone(found[i])) {
			spread[term]++
		}
	}
	scores := make([]float64, len(texts))
	for i, terms := range found {
		share := 1.0
		for n, term := range terms {
			if share /= 4; n == 0 || terms[n-1] != term {
				share = 1
			}
			scores[i] += share * math.Log(float64(len(texts)+1)/(float64(spread[term])+0.5))
		}
	}
	return scores
}

// bestFirst returns the indexes of scores, the earlier first among equals.
func bestFirst(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// Closest returns the ids of up to n pages that have been read, those that match
// query best first.
func (s *Sources) Closest(query string, n int) []string {
	var ids, texts []string
	for _, read := range s.all() {
		if len(read.pages) > 0 {
			ids, texts = append(ids, read.id), append(texts, read.title()+"\n"+Excerpt(read.pages[0].Text, query, readBytes))
		}
	}
	var closest []string
	for _, i := range bestFirst(score(texts, query))[:min(n, len(ids))] {
		closest = append(closest, ids[i])
	}
	return closest
}
