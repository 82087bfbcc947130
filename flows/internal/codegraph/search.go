package codegraph

import (
	"cmp"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

// A Hit is a file that a task may be about.
type Hit struct {
	Path string `json:"path"`
	// Score compares only with those of the same search.
	Score float64 `json:"score"`
	// Via is the neighbour that brought in a file with no match of its own.
	Via string `json:"via,omitempty"`
}

// Search ranks files for the task of the Focus, best first: by BM25 over their text, symbols and
// paths, with the best passing a share of their score to the files one import or
// call away. similarity, which may be nil, gives by path how near an embedding
// model finds each file to the task.
func (g *Graph) Search(task string, similarity map[string]float64) []Hit {
	terms := queryTerms(task)
	scores := g.index.score(terms)
	g.fuse(scores, similarity)
	weights := g.priors(terms)
	const share = 0.1
	shared, via := make([]float64, len(scores)), make([]string, len(scores))
	direct := g.rank(scores, weights)
	for _, seed := range direct[:min(mostSeeds, len(direct))] {
		for _, id := range g.files[g.byPath[seed.Path]].neighbours {
			if shared[id] == 0 {
				shared[id] = share * scores[g.byPath[seed.Path]]
				if scores[id] == 0 {
					via[id] = seed.Path
				}
			}
		}
	}
	for id := range scores {
		scores[id] += shared[id]
	}
	hits := g.rank(scores, weights)
	for i, hit := range hits {
		hits[i].Via = via[g.byPath[hit.Path]]
	}
	return hits
}

// mostSeeds is how many of the best files pass on a share of their score.
const mostSeeds = 3

// seeds returns the files whose neighbours Search may need. An embedding model can
// change which are best, so they are more than it uses.
func (g *Graph) seeds(task string) (paths []string) {
	terms := queryTerms(task)
	hits := g.rank(g.index.score(terms), g.priors(terms))
	for _, hit := range hits[:min(2*mostSeeds, len(hits))] {
		paths = append(paths, hit.Path)
	}
	return paths
}

func (g *Graph) priors(terms []string) []float64 {
	wantsTests := slices.Contains(terms, "test")
	weights := make([]float64, len(g.files))
	for id, f := range g.files {
		weights[id] = prior(f.path, wantsTests)
	}
	return weights
}

func (g *Graph) rank(scores, weights []float64) []Hit {
	var hits []Hit
	for id, score := range scores {
		if score > 0 {
			hits = append(hits, Hit{Path: g.files[id].path, Score: score * weights[id]})
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Path, b.Path)) })
	return hits
}

// fuse adds to each score the file's similarity, on a scale from nothing for the
// median file to a share of the best BM25 score for the nearest. Unlike a fusion of
// ranks, that keeps the lead of a file that has a rare name from the task.
func (g *Graph) fuse(scores []float64, similarity map[string]float64) {
	var values []float64
	for _, value := range similarity {
		values = append(values, value)
	}
	if len(values) == 0 || len(scores) == 0 {
		return
	}
	slices.Sort(values)
	median, nearest := values[(len(values)-1)/2], values[len(values)-1]
	const share = 0.5
	scale := share * max(slices.Max(scores), 1)
	for id, f := range g.files {
		if value, ok := similarity[f.path]; ok && value > median {
			scores[id] += scale * (value - median) / (nearest - median)
		}
	}
}

// prior favours the product's own source over what describes, tests or accompanies it.
func prior(name string, wantsTests bool) float64 {
	if !lang.IsSource(name) || lang.IsTest(name) && !wantsTests {
		return 0.2
	}
	if lang.IsTest(name) || lang.InFolder(name, "examples", "example", "docs", "vendor", "third_party", "benchmarks") {
		return 0.6
	}
	return 1
}
