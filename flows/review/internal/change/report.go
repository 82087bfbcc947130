package change

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"iter"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/internal/patch"
)

// maskSecrets searches every file for secrets, and gives those that will be read their hunks.
func (c *Change) maskSecrets() {
	for i := range c.Files {
		f := &c.Files[i]
		hunks := 0
		for line, starts := range c.masked(*f) {
			if !f.isRead() {
				continue
			}
			if starts {
				f.Hunks, hunks = append(f.Hunks, Hunk{Function: strings.Clone(guard.MaskFile(f.Path, f.raw[hunks].Function))}), hunks+1
			}
			if hunk := &f.Hunks[len(f.Hunks)-1]; !f.isOutput(patch.Line(line)) {
				// Without a copy, it would keep the whole diff in memory.
				line.Op, line.Text = strings.Clone(line.Op), strings.Clone(WithoutData(f.Path, line.Text))
				hunk.Lines = append(hunk.Lines, line)
			}
		}
		f.Hunks = slices.DeleteFunc(f.Hunks, func(h Hunk) bool { return len(h.Lines) == 0 })
		f.raw = nil
	}
	c.ReportMasked()
}

// masked yields a file's lines with the secrets masked. It adds those of added lines to Secrets.
func (c *Change) masked(f File) iter.Seq2[Line, bool] {
	return func(yield func(Line, bool) bool) {
		var before, after *guard.Scanner
		// The sum takes in every line of a key, since keys of one type start alike.
		var sum hash.Hash
		for raw, starts := range patch.Lines(f.raw) {
			line := Line(raw)
			if starts {
				before, after, sum = guard.NewScanner(cmp.Or(f.OldPath, f.Path)), guard.NewScanner(f.Path), nil
			}
			if line.Op != "+" {
				line.Text, _ = before.Line(raw.Text)
			}
			if line.Op != "-" {
				var found guard.Finding
				line.Text, found = after.Line(raw.Text)
				if found.Kind != "" && line.Op == "+" {
					c.Secrets, sum = append(c.Secrets, newSecret(f.Path, line, found.Kind, guard.SecretMark)), sha256.New()
				} else if found.Kind != "" || found.Value == "" {
					sum = nil
				}
				if sum != nil {
					sum.Write([]byte(found.Value))
					c.Secrets[len(c.Secrets)-1].Sum = hex.EncodeToString(sum.Sum(nil)[:2])
				} else if line.Op == "+" && !f.isRead() && strings.Contains(line.Text, guard.OwnMark) { // ReportMasked will not see it
					c.Secrets = append(c.Secrets, newSecret(f.Path, line, kindOwnKey, guard.OwnMark))
				}
			}
			if !yield(line, starts) {
				return
			}
		}
	}
}

const kindOwnKey = "key from aiflow's own settings"

// ReportMasked adds to Secrets the added lines in which the runtime has masked one
// of aiflow's own keys. The journal masks too, so call it on what a step returns.
func (c *Change) ReportMasked() {
	reported := map[Secret]bool{}
	for _, s := range c.Secrets {
		reported[Secret{Path: s.Path, Line: s.Line}] = true
	}
	for _, f := range c.Files {
		for _, h := range f.Hunks {
			for _, line := range h.Lines {
				if line.Op == "+" && strings.Contains(line.Text, guard.OwnMark) && !reported[Secret{Path: f.Path, Line: line.New}] {
					c.Secrets = append(c.Secrets, newSecret(f.Path, line, kindOwnKey, guard.OwnMark))
				}
			}
		}
	}
}

// newSecret quotes no more of a long line than what surrounds the mark.
func newSecret(path string, line Line, kind, mark string) Secret {
	const around = 120
	at := strings.Index(line.Text, mark)
	quote := line.Text[max(at-around, 0):min(at+around, len(line.Text))]
	return Secret{Path: path, Line: line.New, Kind: kind, Masked: strings.ToValidUTF8(strings.TrimSpace(quote), "")}
}
