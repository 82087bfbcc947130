package cite

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"aiflow/flows/internal/text/stem"
)

const (
	gap       = "\n[…]\n"
	stemRunes = 6
)

// Excerpt returns at most limit bytes of text: all of it, or the passages that match query
// best, in their own order and with each gap shown. A passage comes with its heading, a list
// or table with the line that introduces it, and a row with its table's header.
func Excerpt(text, query string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return newLayout(text).excerpt(query, limit)
}

func (l layout) excerpt(query string, limit int) string {
	texts := make([]string, len(l.passages))
	for i := range texts {
		texts[i] = l.textOf(i)
	}
	for _, address := range addresses(query) {
		query = strings.ReplaceAll(query, address, " ") // it says where to look, and not for what
	}
	scores := score(texts, query)
	for i, p := range l.passages {
		if p.heading != none {
			scores[i] += scores[p.heading] / 2
		}
	}
	s := selection{layout: l, chosen: make([]bool, len(texts)), room: limit - len(gap)}
	for _, i := range bestFirst(scores) {
		if s.chosen[i] {
			continue
		}
		if s.take(append(l.context(i), i)...) || s.isEmpty(limit) && s.take(i) {
			s.extend(i, limit*2/3)
		} else if scores[i] == 0 {
			break // what is left of the room goes to the start of the text, and not to scraps
		}
	}
	return s.String()
}

// A selection is the passages of an excerpt so far.
type selection struct {
	layout
	chosen []bool
	room   int
}

func (s *selection) isEmpty(limit int) bool { return s.room == limit-len(gap) }

// take chooses all of some passages, or none if they do not fit.
func (s *selection) take(passages ...int) bool {
	size := 0
	for _, i := range passages {
		if s.chosen[i] {
			continue
		}
		if size += len(s.textOf(i)); i > 0 && !s.chosen[i-1] {
			size += len(gap)
		}
	}
	if size > s.room {
		return false
	}
	for _, i := range passages {
		s.chosen[i] = true
	}
	s.room -= size
	return true
}

// extend adds what goes with a passage that matched. A short one, such as a heading or a term,
// gets what follows it. A list, table or block of code that it is in or leads up to is taken
// from its start: whole if it has at most limit bytes, and else only if it follows.
func (s *selection) extend(match, limit int) {
	from := s.passages[match].from
	if first := s.passages[match].first; first != none {
		end := match
		for from = s.passages[first].from; end < len(s.passages) && s.passages[end].first == first; end++ {
			if s.passages[end].to-from > limit {
				return
			}
		}
		for first < end && s.take(first) {
			first++
		}
		return
	}
	for i := match + 1; i < len(s.passages); i++ {
		p := s.passages[i]
		wanted := p.from-from < passageBytes/2 && (p.kind != headingKind || s.passages[i-1].kind == headingKind)
		if p.first != none {
			wanted = p.first == i || p.to-from <= limit
		}
		if !wanted || !s.take(i) {
			return
		}
	}
}

func (s *selection) String() string {
	var out strings.Builder
	for i, chosen := range s.chosen {
		if chosen {
			out.WriteString(s.textOf(i))
		} else if i == 0 || s.chosen[i-1] {
			out.WriteString(gap)
		}
	}
	return strings.TrimSpace(out.String())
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
	const closestBytes = 4000
	var ids, texts []string
	for _, read := range s.all() {
		if len(read.pages) > 0 {
			ids, texts = append(ids, read.id), append(texts, read.title()+"\n"+Excerpt(read.pages[0].Text, query, closestBytes))
		}
	}
	var closest []string
	for _, i := range bestFirst(score(texts, query))[:min(n, len(ids))] {
		closest = append(closest, ids[i])
	}
	return closest
}
