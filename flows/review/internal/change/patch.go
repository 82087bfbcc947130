package change

import (
	"cmp"
	"fmt"

	"aiflow/flows/internal/patch"
)

// addFiles lists each path once, though a patch may come back to it.
func (c *Change) addFiles(files []patch.File) {
	index := map[string]int{}
	for _, p := range files {
		f := newFile(p)
		i, again := index[f.Path]
		if !again {
			index[f.Path] = len(c.Files)
			c.Files = append(c.Files, f)
			continue
		}
		switch earlier := &c.Files[i]; {
		case earlier.Status == patch.Deleted:
			f.Status = patch.Modified
			*earlier = f
		case f.Status == patch.Deleted || f.Unread != "":
			*earlier = f
		case len(f.raw) > 0 && earlier.Unread == "":
			if len(earlier.raw) > 0 {
				c.Notes = append(c.Notes, fmt.Sprintf("A later patch changes %s again, so its line numbers are those of each patch.", f.Path))
			}
			earlier.raw, earlier.Skip = append(earlier.raw, f.raw...), ""
		}
	}
}

func (c *Change) addPatch(text string, pasted bool) error {
	files, err := patch.Read(text, patch.Options{MostFiles: mostFiles, Pasted: pasted})
	c.addFiles(files)
	return err
}

func newFile(p patch.File) File {
	f := File{Path: p.Path, OldPath: p.OldPath, Status: p.Status}
	switch {
	case p.Submodule:
		f.Skip = skipSubmodule
	case p.Status == patch.Deleted:
		f.Skip = patch.Deleted
	case p.Binary && isSource(p.Path):
		f.binary, f.Unread = true, cmp.Or(p.Missing, "it is named like source code, but git takes it as binary")
	case p.Binary: // checkBinaries looks at the content
		f.binary, f.Skip = true, skipBinary
	case len(p.Hunks) > 0 || p.Missing != "":
		f.raw, f.Unread = p.Hunks, p.Missing
	case p.Status == patch.Added:
		f.Skip = "empty file"
	case p.Status == patch.Renamed:
		f.Skip = "pure rename"
	case p.Status == patch.Copied:
		f.Skip = "pure copy"
	case p.ModeChanged:
		f.Skip = "mode change only"
	default:
		f.Unread = "the diff names it, but has none of its lines"
	}
	return f
}
