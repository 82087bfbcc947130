package change

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const (
	added    = "added"
	modified = "modified"
	deleted  = "deleted"
	renamed  = "renamed"
	copied   = "copied"
)

// addPatch lists each path once, though git tells a change of type as a deletion
// and an addition, and a series of patches may come back to a file.
func (c *Change) addPatch(patch string) error {
	parsed, _, err := gitdiff.Parse(strings.NewReader(patch))
	if err != nil {
		return err
	}
	index := map[string]int{}
	for _, p := range parsed {
		f := newFile(p)
		i, again := index[f.Path]
		if !again {
			index[f.Path] = len(c.Files)
			c.Files = append(c.Files, f)
			continue
		}
		switch earlier := &c.Files[i]; {
		case earlier.Status == deleted:
			f.Status = modified
			*earlier = f
		case f.Status == deleted || f.Unread != "":
			*earlier = f
		case len(f.Hunks) > 0 && earlier.Unread == "":
			if len(earlier.Hunks) > 0 {
				c.Notes = append(c.Notes, fmt.Sprintf("A later patch changes %s again, so its line numbers are those of each patch.", f.Path))
			}
			earlier.Hunks, earlier.Skip = append(earlier.Hunks, f.Hunks...), ""
		}
	}
	return nil
}

func newFile(p *gitdiff.File) File {
	f := File{Path: cmp.Or(p.NewName, p.OldName), Status: modified}
	switch {
	case p.IsDelete:
		f.Status = deleted
	case p.IsNew:
		f.Status = added
	case p.IsRename:
		f.Status, f.OldPath = renamed, p.OldName
	case p.IsCopy:
		f.Status, f.OldPath = copied, p.OldName
	}
	const gitlink = 0o160000
	switch {
	case cmp.Or(p.NewMode, p.OldMode) == gitlink:
		f.Skip = skipSubmodule
	case p.IsDelete:
		f.Skip = deleted
	case p.IsBinary:
		f.Skip, f.Unread = whyBinary(f.Path)
	case len(p.TextFragments) > 0:
		for _, fragment := range p.TextFragments {
			f.Hunks = append(f.Hunks, newHunk(fragment))
		}
	case p.IsNew:
		f.Skip = "empty file"
	case p.IsRename:
		f.Skip = skipRename
	case p.IsCopy:
		f.Skip = "pure copy"
	case p.NewMode != 0 && p.OldMode != p.NewMode:
		f.Skip = "mode change only"
	default:
		f.Unread = "the diff names it, but has none of its lines"
	}
	return f
}

func newHunk(fragment *gitdiff.TextFragment) Hunk {
	lines := make([]Line, len(fragment.Lines))
	before, after := int(fragment.OldPosition), int(fragment.NewPosition)
	for i, l := range fragment.Lines {
		text := strings.TrimSuffix(strings.TrimSuffix(l.Line, "\n"), "\r")
		line := Line{Op: l.Op.String(), Text: strings.ToValidUTF8(text, "\ufffd")}
		if l.Old() {
			line.Old = before
			before++
		}
		if l.New() {
			line.New = after
			after++
		}
		if line.Old == 1 || line.New == 1 {
			line.Text = strings.TrimPrefix(line.Text, "\ufeff")
		}
		lines[i] = line
	}
	return Hunk{lines}
}
