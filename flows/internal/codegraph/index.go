package codegraph

import (
	"maps"
	"math"
	"path"
	"slices"

	"aiflow/flows/internal/lang"
)

// A field is one of the places in which a file can have a term.
type field int

const (
	inText field = iota
	inSymbols
	inFolders
	inName
	fields
)

// An index lists, for each term of a task, the files that have it.
type index struct {
	terms map[string]*term
	// held counts the postings. Past most, the commonest term loses its own: it says the least.
	held, most int
	// lengths counts the terms of each file, wanted or not, and totals those of all.
	lengths [][fields]int32
	totals  [fields]float64
}

type term struct {
	postings []posting
	dropped  bool
}

func newIndex(terms []string, most int) index {
	x := index{terms: map[string]*term{}, most: most}
	for _, text := range terms {
		x.terms[text] = &term{}
	}
	return x
}

type posting struct {
	file  int32
	count [fields]uint8
}

func (x *index) add(o *lang.Outline, source string) {
	id := int32(len(x.lengths))
	var length [fields]int32
	read := func(in field, text string) {
		eachTerm(text, func(word []byte) {
			length[in]++
			x.totals[in]++
			t := x.terms[string(word)]
			if t == nil || t.dropped {
				return
			}
			if len(t.postings) == 0 || t.postings[len(t.postings)-1].file != id {
				t.postings, x.held = append(t.postings, posting{file: id}), x.held+1
			}
			if count := &t.postings[len(t.postings)-1].count[in]; *count < math.MaxUint8 {
				*count++
			}
		})
	}
	read(inText, source)
	read(inFolders, path.Dir(o.Path))
	read(inName, path.Base(moduleStem(o.Path)))
	for _, s := range o.Symbols {
		read(inSymbols, s.Short())
	}
	x.lengths = append(x.lengths, length)
	for x.held > x.most {
		commonest := slices.MaxFunc(slices.Sorted(maps.Keys(x.terms)), func(a, b string) int { return len(x.filesWith(a)) - len(x.filesWith(b)) })
		x.held -= len(x.filesWith(commonest))
		x.terms[commonest] = &term{dropped: true}
	}
}

func (x *index) filesWith(term string) []posting {
	if t := x.terms[term]; t != nil {
		return t.postings
	}
	return nil
}

// rarity is BM25's inverse document frequency.
func (x *index) rarity(term string) float64 {
	if t := x.terms[term]; t != nil && t.dropped {
		return 0
	}
	n := float64(len(x.filesWith(term)))
	return math.Log(1 + (float64(len(x.lengths))-n+0.5)/(n+0.5))
}

// score returns each file's BM25 score, as a weighted sum over the fields.
func (x *index) score(terms []string) []float64 {
	weight := [fields]float64{inText: 1, inSymbols: 0.2, inFolders: 1.5, inName: 1.5}
	scores := make([]float64, len(x.lengths))
	for _, term := range terms {
		rarity := x.rarity(term)
		for _, p := range x.filesWith(term) {
			for in, count := range p.count {
				if count > 0 {
					relative := float64(x.lengths[p.file][in]) * float64(len(scores)) / x.totals[in]
					scores[p.file] += weight[in] * rarity * saturate(float64(count), relative)
				}
			}
		}
	}
	return scores
}

// saturate rises with count towards 1, the slower the longer a text is than the average.
func saturate(count, relativeLength float64) float64 {
	const k1, b = 1.2, 0.75
	return count / (count + k1*(1-b+b*relativeLength))
}
