package review

import (
	"context"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/text/lazy"
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

var declared = lazy.Regexp(`(?:#\s*define\s+|\b(?:func|def|fn|function|class|type|struct|enum|interface)\s+)(\w+)|(\w+)["']?\s*(?::[^=]*)?=[^=]|^\s*["']?(\w+)["']?:`)

// changedNames returns what other code may depend on: the functions and types that a file's change
// touches, and the names that it gives a value outside of those.
func changedNames(file change.File, s source, touched []lang.Symbol) (names []string) {
	for _, symbol := range touched {
		names = append(names, symbol.Short())
	}
	for _, hunk := range file.Hunks {
		at, _ := bounds(hunk)
		for _, line := range hunk.Lines {
			at = max(at, line.New)
			if symbol, inside := s.around(at); line.Op == " " || inside && symbol.Kind != lang.Class && symbol.Kind != lang.Type && symbol.Start < at {
				continue
			}
			if m := declared().FindStringSubmatch(line.Text[:min(len(line.Text), longestMatch)]); m != nil {
				names = append(names, strings.Join(m[1:], ""))
			}
		}
	}
	return names
}

// markThereBefore labels the findings in files that the change neither touches nor affects. It affects
// code that names something which it has changed, and a function that its new lines name.
func markThereBefore(ctx context.Context, c change.Change, p plan, findings []finding) error {
	for i, f := range findings {
		inPull := c.PR != nil && len(c.PR.Hunks[f.File]) > 0
		if inPull || slices.ContainsFunc(c.Files, func(file change.File) bool { return file.Path == f.File }) {
			continue
		}
		var err error
		findings[i].ThereBefore, err = flow.Step(ctx, "affected", []any{f.File, f.Line}, func(ctx context.Context) (bool, error) {
			s, err := keptSource(ctx, c, f.File)
			return err == nil && !isAffected(c, p, f, s), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func isAffected(c change.Change, p plan, f finding, s source) bool {
	const beside = 8
	function, inside := s.around(f.Line)
	if !inside {
		function.Start, function.End = f.Line-beside, f.EndLine+beside
	}
	names := map[string]bool{}
	for _, name := range p.Names {
		names[name] = true
	}
	for _, file := range c.Files {
		if file.Status == "deleted" || file.OldPath != "" {
			names[lang.Stem(file.OldPath)], names[lang.Stem(file.Path)] = true, true
		}
		for _, line := range newSide(file.Hunks) {
			if inside && line.Op == "+" && slices.Contains(slices.Collect(lang.Words(line.Text)), function.Short()) {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.span(function.Start, function.End), func(line change.Line) bool {
		return slices.ContainsFunc(slices.Collect(lang.Words(line.Text)), func(word string) bool { return names[word] })
	})
}
