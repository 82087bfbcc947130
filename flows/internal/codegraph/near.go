package codegraph

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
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
func (n neighbourhood) add(o *outline) {
	want := func(name string) {
		if n[name] == nil && len(n) < mostNames {
			n[strings.Clone(name)] = &holders{last: missing}
		}
	}
	want(path.Base(moduleStem(o.path)))
	for _, s := range o.symbols {
		want(s.short())
	}
	for _, c := range o.calls {
		want(c.name)
	}
	for _, b := range o.imports {
		want(b.member)
		want(b.module[strings.LastIndexAny(b.module, "./")+1:])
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
		if !known || languageOf(name) == plainText {
			return nil
		}
		// A file's own folder has the callers of a name that is common everywhere.
		if sizes[id] = int32(len(data)); folders[path.Dir(name)] {
			scores[id] = 0.1
		}
		n.count([]byte(path.Base(moduleStem(name))), id)
		start := 0
		for i := range len(data) + 1 {
			if i == len(data) || !isNameByte(data[i]) {
				if i > start {
					n.count(data[start:i], id)
				}
				start = i + 1
			}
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

func (n neighbourhood) count(word []byte, file int32) {
	if h := n[string(word)]; h != nil && h.last != file {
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

func isNameByte(c byte) bool {
	return isLower(c|0x20) || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}
