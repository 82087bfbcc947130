package codegraph

import (
	"math"
	"path"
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

// An index lists, for each term, the files that have it.
type index struct {
	termIDs  map[string]int32
	postings [][]posting
	// lengths counts the terms of each file, and totals those of all.
	lengths [][fields]int32
	totals  [fields]float64
}

type posting struct {
	file  int32
	count [fields]uint8
}

func (x *index) add(o *outline, source string) {
	id := int32(len(x.lengths))
	var length [fields]int32
	read := func(in field, text string) {
		eachTerm(text, func(term []byte) {
			termID, ok := x.termIDs[string(term)]
			if !ok {
				termID = int32(len(x.postings))
				x.termIDs[string(term)] = termID
				x.postings = append(x.postings, nil)
			}
			list := x.postings[termID]
			if len(list) == 0 || list[len(list)-1].file != id {
				list = append(list, posting{file: id})
				x.postings[termID] = list
			}
			if count := &list[len(list)-1].count[in]; *count < math.MaxUint8 {
				*count++
			}
			length[in]++
			x.totals[in]++
		})
	}
	read(inText, source)
	read(inFolders, path.Dir(o.path))
	read(inName, path.Base(moduleStem(o.path)))
	for _, s := range o.symbols {
		read(inSymbols, s.short())
	}
	x.lengths = append(x.lengths, length)
}

func (x *index) filesWith(term string) []posting {
	if id, ok := x.termIDs[term]; ok {
		return x.postings[id]
	}
	return nil
}

// rarity is BM25's inverse document frequency.
func (x *index) rarity(term string) float64 {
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
