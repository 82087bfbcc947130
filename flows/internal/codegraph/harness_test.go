package codegraph

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
)

// inMemory is files that are walked in a given order. With an error, they cannot be.
type inMemory struct {
	texts map[string]string
	order []string
	err   error
}

func sorted(files map[string]string) inMemory {
	return inMemory{texts: files, order: slices.Sorted(maps.Keys(files))}
}

func (m inMemory) Walk(ctx context.Context, visit func(string, []byte) error) error {
	return m.ReadEach(ctx, m.order, visit)
}

func (m inMemory) ReadEach(_ context.Context, paths []string, visit func(string, []byte) error) error {
	for _, path := range paths {
		if err := visit(path, []byte(m.texts[path])); err != nil {
			return err
		}
	}
	return m.err
}

func graphOf(tb testing.TB, files map[string]string) *Graph {
	return graphInOrder(tb, files, sorted(files).order)
}

// graphInOrder can be searched for any word that the files have.
func graphInOrder(tb testing.TB, files map[string]string, order []string) *Graph {
	tb.Helper()
	words := strings.Join(slices.AppendSeq(slices.Clone(order), maps.Values(files)), "\n")
	g, err := Build(tb.Context(), inMemory{texts: files, order: order}, Focus{Task: words})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func paths(hits []Hit) []string {
	var list []string
	for _, hit := range hits {
		list = append(list, hit.Path)
	}
	return list
}
