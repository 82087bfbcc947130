package change

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/patch"
)

// UnreadBudget is why a file goes unread that a later run may have room for.
const UnreadBudget = "the budget was spent"

// LineMargin is what its number and its sign add to a line that a model is shown.
const LineMargin = 10

// largeBytes is the size of a file's diff past which code waits for the smaller files,
// and data is not read at all.
const largeBytes = 64 << 10

// isData leaves out the manifests, which name programs to run and to install.
func isData(name string) bool {
	return listed(".json .jsonl .ndjson .geojson .topojson .har .csv .tsv .log .snap", strings.ToLower(path.Ext(name))) &&
		!listed("package.json composer.json deno.json manifest.json devcontainer.json tasks.json", path.Base(name))
}

// admit picks the files that will be read, within room bytes unless that is zero, and gives
// them their order: the riskiest first. No one file keeps the others from being read: the large come last.
func (c *Change) admit(room int, backlog map[string]BacklogEntry) {
	type candidate struct {
		*File
		size, excess, urgency, risk int
	}
	var candidates []candidate
	for i := range c.Files {
		f := candidate{File: &c.Files[i]}
		if !f.isRead() {
			continue
		}
		changed := false
		for line := range patch.Lines(f.raw) {
			if !f.isOutput(line) {
				f.size, changed = f.size+LineMargin+len(WithoutData(f.Path, line.Text)), changed || line.Op != " "
			}
		}
		f.risk = f.File.risk()
		if entry, ok := backlog[f.Path]; ok {
			f.urgency = 1 + entry.Tries
		}
		switch f.excess = max(f.size-largeBytes, 0); {
		case !changed && isNotebook(f.Path):
			f.Skip = "only a notebook's outputs changed"
		case f.excess > 0 && !c.whole && isData(f.Path) && isData(cmp.Or(f.OldPath, f.Path)):
			f.Skip = "large data file"
		case room > 0 && f.size > room:
			f.Unread = "it is too large for the token budget; raise --token-budget"
		default:
			candidates = append(candidates, f)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(b.urgency-a.urgency, a.excess-b.excess, b.risk-a.risk) })
	left, turn := room, 0
	for i, f := range candidates {
		if i > 0 && (f.urgency != candidates[i-1].urgency || f.excess != candidates[i-1].excess || f.risk != candidates[i-1].risk) {
			turn++
		}
		if f.Turn = turn; room > 0 && f.size > left {
			f.Unread = UnreadBudget
			continue
		}
		left -= f.size
	}
}
