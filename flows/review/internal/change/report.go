package change

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"strings"
)

func (c *Change) maskSecrets() {
	for _, f := range c.Files {
		for _, h := range f.Hunks {
			c.maskHunk(f.Path, h)
		}
	}
	c.ReportMasked()
}

func (c *Change) maskHunk(path string, h Hunk) {
	var before, after masker
	// The sum takes in every line of a key, since keys of one type start alike.
	var sum hash.Hash
	for i, line := range h.Lines {
		if line.Op != "+" {
			h.Lines[i].Text, _ = before.line(line.Text)
		}
		if line.Op == "-" {
			continue
		}
		var kind string
		h.Lines[i].Text, kind = after.line(line.Text)
		if kind != "" && line.Op == "+" {
			c.Secrets, sum = append(c.Secrets, newSecret(path, h.Lines[i], kind, secretMark)), sha256.New()
		} else if kind != "" || after.hidden == "" {
			sum = nil
		}
		if sum != nil {
			sum.Write([]byte(after.hidden))
			c.Secrets[len(c.Secrets)-1].Sum = hex.EncodeToString(sum.Sum(nil)[:2])
		}
	}
}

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
				if line.Op == "+" && strings.Contains(line.Text, runtimeMark) && !reported[Secret{Path: f.Path, Line: line.New}] {
					c.Secrets = append(c.Secrets, newSecret(f.Path, line, "key from aiflow's own settings", runtimeMark))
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
