package change

import (
	"cmp"
	"fmt"
	"strconv"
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
	headers, hunks, err := takeHunks(patch)
	if err != nil {
		return err
	}
	parsed, _, err := gitdiff.Parse(strings.NewReader(headers))
	if err != nil {
		return err
	}
	index := map[string]int{}
	for _, p := range parsed {
		f := newFile(p, hunks)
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
		case len(f.text) > 0 && earlier.Unread == "":
			if len(earlier.text) > 0 {
				c.Notes = append(c.Notes, fmt.Sprintf("A later patch changes %s again, so its line numbers are those of each patch.", f.Path))
			}
			earlier.text, earlier.Skip = append(earlier.text, f.text...), ""
		}
	}
	return nil
}

// takeHunks takes the hunks out of a patch, so that the parser holds none of their lines. In
// place of each file's it leaves a hunk of one line, whose comment is their index.
func takeHunks(patch string) (headers string, hunks []string, err error) {
	var out strings.Builder
	for files := 0; patch != ""; {
		line, rest, _ := strings.Cut(patch, "\n")
		h, isHunk := parseHunkHeader(line)
		if strings.HasPrefix(line, "diff --git ") {
			files++
		}
		if files > mostFiles || isHunk && len(hunks) == mostFiles {
			return "", nil, errTooManyFiles
		}
		if !isHunk {
			if strings.HasPrefix(line, "@@ -") {
				return "", nil, fmt.Errorf("%.40q is no hunk's header", line)
			}
			out.WriteString(line + "\n")
			patch = rest
			continue
		}
		// The parser holds a new file to having no old lines, and a deleted one likewise.
		standIn := "@@ -1 +1 @@ %d\n-\n+\n"
		if h.olds == 0 {
			standIn = "@@ -0,0 +1 @@ %d\n+\n"
		} else if h.news == 0 {
			standIn = "@@ -1 +0,0 @@ %d\n-\n"
		}
		fmt.Fprintf(&out, standIn, len(hunks))
		var taken string
		if taken, patch, err = cutHunks(patch); err != nil {
			return "", nil, err
		}
		hunks = append(hunks, taken)
	}
	return out.String(), hunks, nil
}

func newFile(p *gitdiff.File, hunks []string) File {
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
		f.binary = true
		f.Skip, f.Unread = whyBinary(f.Path)
	case len(p.TextFragments) > 0:
		for _, fragment := range p.TextFragments {
			i, _ := strconv.Atoi(fragment.Comment) // takeHunks wrote it
			f.text = append(f.text, hunks[i])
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
