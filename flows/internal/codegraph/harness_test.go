package codegraph

import (
	"maps"
	"slices"
	"testing"
)

func graphOf(tb testing.TB, files map[string]string) *Graph {
	return graphInOrder(tb, files, slices.Sorted(maps.Keys(files)))
}

func graphInOrder(tb testing.TB, files map[string]string, order []string) *Graph {
	tb.Helper()
	g, err := Build(func(visit func(string, []byte) error) error {
		for _, path := range order {
			if err := visit(path, []byte(files[path])); err != nil {
				return err
			}
		}
		return nil
	})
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
