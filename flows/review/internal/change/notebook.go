package change

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/core/text/lazy"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// DataMark stands in place of a picture or the like within a notebook.
const DataMark = "[data left out]"

var encodedData = lazy.Regexp(`[A-Za-z0-9+/]{200}(?:[A-Za-z0-9+/=]|\\n)*`)

func isNotebook(name string) bool { return path.Ext(name) == ".ipynb" }

// WithoutData returns the text of a notebook, or a line of it, without its pictures. Other files stay whole.
func WithoutData(name, text string) string {
	if !isNotebook(name) {
		return text
	}
	return encodedData().ReplaceAllLiteralString(text, DataMark)
}

// outputs are the lines of a notebook that hold what its cells printed, in order.
type outputs []forge.Span

func outputsOf(text string) (spans outputs) {
	line, counted := 1, 0
	gjson.Get(text, "cells").ForEach(func(_, cell gjson.Result) bool {
		if found := cell.Get("outputs"); found.Index > counted {
			line, counted = line+strings.Count(text[counted:found.Index], "\n"), found.Index
			// The lines of the two brackets may hold code too.
			spans = append(spans, forge.Span{First: line + 1, Last: line + strings.Count(found.Raw, "\n") - 1})
		}
		return true
	})
	return spans
}

func (o outputs) holds(line int) bool {
	i, _ := slices.BinarySearchFunc(o, line+1, func(s forge.Span, after int) int { return s.First - after })
	return i > 0 && line <= o[i-1].Last
}

// isOutput says whether a line is left out of what the models read. It is still searched for secrets.
func (f File) isOutput(line patch.Line) bool {
	return f.newOutputs.holds(line.New) || line.New == 0 && f.oldOutputs.holds(line.Old)
}

// findOutputs looks into each notebook, as far as the repository is known.
func (c *Change) findOutputs(ctx context.Context) (err error) {
	read := func(view git.View, name string) (spans outputs) {
		err = errors.Join(err, view.WalkOnly(ctx, []string{name}, func(_ string, data []byte) error {
			spans = outputsOf(string(data))
			return nil
		}))
		return spans
	}
	for i := range c.Files {
		if f := &c.Files[i]; f.isRead() && isNotebook(f.Path) {
			f.newOutputs, f.oldOutputs = read(c.Head, f.Path), read(c.Head.At(c.From), cmp.Or(f.OldPath, f.Path))
		}
	}
	return err
}
