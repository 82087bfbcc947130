package codegraph

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"aiflow/flows/internal/lang"
)

// crowded is the project among many files that have nothing to do with it.
func crowded() map[string]string {
	files := project()
	for i := range 300 {
		files[fmt.Sprintf("crowd/c%d.py", i)] = fmt.Sprintf("def crowd%d():\n    crowd%[1]d()\n    crowd%[1]d()\n", i)
	}
	return files
}

func within(t *testing.T, most limits, files map[string]string, focus Focus) *Graph {
	t.Helper()
	g, err := most.build(t.Context(), sorted(files), focus)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var small = limits{links: 200, nearBytes: 4000, postings: 1000}

func TestARepositoryTooLargeToLinkHasTheSameCallsAroundTheFocus(t *testing.T) {
	files := crowded()
	whole, calls := graphOf(t, files), 0
	for path, text := range project() {
		part := within(t, small, files, Focus{Paths: []string{path}})
		if len(part.symbols) > small.links/2 {
			t.Errorf("around %s, %d symbols are held", path, len(part.symbols))
		}
		for _, s := range lang.Read(path, text).Symbols {
			calls += len(whole.Callers(s))
			if got, want := part.Callers(s), whole.Callers(s); !slices.Equal(got, want) {
				t.Errorf("%s of %s is called by %v, want %v", s.Name, path, got, want)
			}
			if got, want := part.Callees(s), whole.Callees(s); !slices.Equal(got, want) {
				t.Errorf("%s of %s calls %v, want %v", s.Name, path, got, want)
			}
		}
	}
	if calls == 0 {
		t.Error("nothing was compared")
	}
}

func TestARepositoryTooLargeToLinkIsRankedTheSame(t *testing.T) {
	const task = "parse total"
	files := crowded()
	if got, want := within(t, small, files, Focus{Task: task}).Search(task, nil), graphOf(t, files).Search(task, nil); len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMethodIsNotTakenForTheOnlyOneWhileAnotherWasLeftOut(t *testing.T) {
	files := crowded()
	files["a/use.py"] = "def use(x):\n    x.refund()\n"
	files["b/card.py"] = "class Card:\n    def refund(self): pass\n"
	files["c/cash.py"] = "class Cash:\n    def refund(self): pass\n" + fmt.Sprintf("#%5000s\n", "")
	g := within(t, small, files, Focus{Paths: []string{"a/use.py"}})
	if called := g.Callees(lang.Symbol{Path: "a/use.py", Name: "use"}); len(called) > 0 {
		t.Errorf("it calls %v", called)
	}
}

func TestTheCommonestWordsGoFirstWhenTheIndexIsFull(t *testing.T) {
	const task = "def crowd7"
	g := within(t, limits{links: 10_000, postings: 100}, crowded(), Focus{Task: task})
	if hits := g.Search(task, nil); g.index.held > 100 || len(hits) == 0 || hits[0].Path != "crowd/c7.py" {
		t.Errorf("%d postings give %v", g.index.held, hits)
	}
}
