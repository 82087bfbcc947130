package review

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/review/internal/change"
)

const maxRuleBytes = 8000

// guides holds, by folder, the project's rules in prose, such as AGENTS.md. Each holds for its folder and all below.
type guides map[string]string

// readGuides reads from the base, so that a change cannot rewrite the rules that it is judged by. A name
// with no folder is looked for above every changed file. most bounds the top's text, and half of it each other.
func (p *plan) readGuides(ctx context.Context, c change.Change, names []string, most int) (guides, error) {
	folders := map[string]bool{}
	for _, file := range c.Files {
		for dir := path.Dir(file.Path); len(file.Hunks) > 0 && dir != "." && dir != "/" && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	var paths []string
	holdsFor := map[string]string{}
	for _, name := range names {
		name = path.Clean(name)
		paths, holdsFor[name] = append(paths, name), "."
		for dir := range folders {
			if nested := path.Join(dir, name); !strings.Contains(name, "/") && holdsFor[nested] == "" {
				paths, holdsFor[nested] = append(paths, nested), dir
			}
		}
	}
	texts, found := map[string]string{}, guides{}
	if err := c.Base.WalkOnly(ctx, paths, func(name string, data []byte) error {
		texts[name] = strings.TrimSpace(guard.Mask(strings.TrimPrefix(guard.Clean(string(data)), "\ufeff")))
		return nil
	}); err != nil {
		return nil, fmt.Errorf("read the project's rules: %w", err)
	}
	for _, name := range paths {
		// One file is often a copy of the other, or only includes it.
		if text, dir := texts[name], holdsFor[name]; !strings.Contains(found[dir], text) && !slices.Contains(names, strings.TrimPrefix(text, "@")) {
			found[dir] += text + "\n"
		}
	}
	var cut []string
	for dir, text := range found {
		limit := most
		if dir != "." {
			limit /= 2
		}
		if len(text) > limit {
			found[dir], cut = snip.Within(text, limit, "\n[cut off here]\n"), append(cut, fmt.Sprintf("only the first %d bytes of the project's rules in %s were used", limit, strings.Replace(dir+"/", "./", "the top folder", 1)))
		}
	}
	p.Rules, p.Notes = found["."], append(p.Notes, slices.Sorted(slices.Values(cut))...)
	return found, nil
}

// above returns the guides of the folders above a file, outer ones first, less the top's and those that a batch has.
func (g guides) above(file string, b batch) (text string) {
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if one := fmt.Sprintf("\nIn %s/:\n%s", oneLine(dir), g[dir]); g[dir] != "" && !strings.Contains(b.Rules, one) {
			text = one + text
		}
	}
	return text
}
