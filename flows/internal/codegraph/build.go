package codegraph

import (
	"context"
	"path"

	"aiflow/flows/internal/lang"
)

// Files are a repository's text files, as a git.View has them. Their paths are
// relative to its top, with forward slashes.
type Files interface {
	Walk(ctx context.Context, visit func(path string, data []byte) error) error
	ReadEach(ctx context.Context, paths []string, visit func(path string, data []byte) error) error
}

// A Focus says what a graph is for. It keeps only what that takes.
type Focus struct {
	// Task has the words that Search and Pack will be asked about.
	Task string
	// Paths are the files whose callers and callees will be asked for.
	Paths []string
}

// limits bound a graph's memory, beyond the hundred bytes or so that each file takes.
type limits struct {
	// links counts the symbols, imports and calls that are linked. A repository with more is
	// linked only around the focus, in files of nearBytes in all.
	links, nearBytes int
	// postings counts the pairs of a file and a word of the task.
	postings int
}

// Build reads the files one at a time. Unless there are too many to link them all, their
// order makes no difference to any answer.
func Build(ctx context.Context, files Files, focus Focus) (*Graph, error) {
	return limits{links: 250_000, nearBytes: 6 << 20, postings: 2_000_000}.build(ctx, files, focus)
}

func (most limits) build(ctx context.Context, files Files, focus Focus) (*Graph, error) {
	g := &Graph{byPath: map[string]int32{}, index: newIndex(queryTerms(focus.Task), most.postings)}
	l := newLinker(g)
	var manifests []string
	err := files.Walk(ctx, func(name string, data []byte) error {
		if len(data) > maxFileBytes {
			return nil
		}
		id := int32(len(g.files))
		g.byPath[name], g.files = id, append(g.files, file{path: name})
		if base := path.Base(name); base == "go.mod" || base == "Cargo.toml" {
			manifests = append(manifests, name)
		}
		if l == nil && focus.Task == "" {
			return nil
		}
		source := string(data)
		o := lang.Read(name, source)
		if g.symbolsSeen += len(o.Symbols); focus.Task != "" {
			g.index.add(o, source)
		}
		if l != nil {
			if l.add(id, o, source); l.load > most.links {
				l = nil
				g.forgetSymbols()
			}
		}
		return nil
	})
	if err == nil && l == nil {
		l, err = most.linkNear(ctx, g, files, append(g.seeds(focus.Task), focus.Paths...), manifests)
	}
	if err != nil {
		return nil, err
	}
	l.link()
	return g, nil
}

func (g *Graph) forgetSymbols() {
	g.symbols = nil
	for i := range g.files {
		g.files[i].first, g.files[i].end = 0, 0
	}
}

// linkNear takes the given files, and then those that are most likely to call them or be called.
func (most limits) linkNear(ctx context.Context, g *Graph, files Files, centre, manifests []string) (*linker, error) {
	l, names, linked := newLinker(g), neighbourhood{}, map[int32]bool{}
	take := func(paths []string, each func(*lang.Outline)) error {
		return files.ReadEach(ctx, paths, func(name string, data []byte) error {
			if id, known := g.byPath[name]; known && !linked[id] && l.load <= most.links && len(data) <= maxFileBytes {
				source := string(data)
				o := lang.Read(name, source)
				linked[id] = true
				l.add(id, o, source)
				each(o)
			}
			return nil
		})
	}
	if err := take(append(manifests, centre...), names.add); err != nil {
		return nil, err
	}
	near, err := names.nearest(ctx, g, files, centre, most.nearBytes)
	if err == nil {
		err = take(near, func(*lang.Outline) {})
	}
	l.knowsAll = func(name string) bool { return names.within(name, linked) }
	return l, err
}
