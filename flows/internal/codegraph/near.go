package codegraph

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

const (
	mostNames = 10_000
	// mostHolders are remembered of the files that have one name.
	mostHolders = 300
)

// A neighbourhood finds, without parsing them, the files that share names with some others.
type neighbourhood map[string]*holders

type holders struct {
	files []int32
	// count goes on past mostHolders, and last is the file that was counted last.
	count int
	last  int32
}

// add takes the names by which a file calls or imports others, and they call or import it.
func (n neighbourhood) add(o *lang.Outline) {
	want := func(name string) {
		if n[name] == nil && len(n) < mostNames {
			n[strings.Clone(name)] = &holders{last: missing}
		}
	}
	want(path.Base(moduleStem(o.Path)))
	for _, s := range o.Symbols {
		want(s.Short())
	}
	for _, c := range o.Calls {
		want(c.Name)
	}
	for _, b := range o.Imports {
		want(b.Member)
		want(b.Module[strings.LastIndexAny(b.Module, "./")+1:])
	}
}

// nearest returns the files that share the rarest names, as many as fit in room bytes.
func (n neighbourhood) nearest(ctx context.Context, g *Graph, files Files, centre []string, room int) ([]string, error) {
	sizes, scores, folders := make([]int32, len(g.files)), map[int32]float64{}, map[string]bool{}
	for _, name := range centre {
		folders[path.Dir(name)] = true
	}
	err := files.Walk(ctx, func(name string, data []byte) error {
		id, known := g.byPath[name]
		if !known || lang.Outlined(name) == "" {
			return nil
		}
		// A file's own folder has the callers of a name that is common everywhere.
		if sizes[id] = int32(len(data)); folders[path.Dir(name)] {
			scores[id] = 0.1
		}
		n.count(path.Base(moduleStem(name)), id)
		for word := range lang.Words(string(data)) {
			n.count(word, id)
		}
		return nil
	})
	for _, name := range slices.Sorted(maps.Keys(n)) {
		for _, id := range n[name].files {
			scores[id] += 1 / float64(n[name].count)
		}
	}
	var near []string
	for _, id := range slices.SortedFunc(maps.Keys(scores), func(a, b int32) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) }) {
		if size := int(sizes[id]); size <= room {
			near, room = append(near, g.files[id].path), room-size
		}
	}
	return near, err
}

func (n neighbourhood) count(word string, file int32) {
	if h := n[word]; h != nil && h.last != file {
		if h.count, h.last = h.count+1, file; h.count <= mostHolders {
			h.files = append(h.files, file)
		}
	}
}

// within says whether every file that has a name is among some.
func (n neighbourhood) within(name string, some map[int32]bool) bool {
	h := n[name]
	return h != nil && h.count <= mostHolders && !slices.ContainsFunc(h.files, func(id int32) bool { return !some[id] })
}
