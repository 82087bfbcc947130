package lang

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestDialectsAgreeWithCtags needs Universal Ctags, and folders of real code in AIFLOW_CTAGS_DIRS, listed as in PATH.
func TestDialectsAgreeWithCtags(t *testing.T) {
	dirs := filepath.SplitList(os.Getenv("AIFLOW_CTAGS_DIRS"))
	if len(dirs) == 0 {
		t.Skip("set AIFLOW_CTAGS_DIRS")
	}
	for _, dir := range dirs {
		for _, d := range dialects {
			const fewest = 100
			var wanted, found, ended, exact, claimed float64
			for path, tags := range functionTags(t, sourcesIn(t, dir, d.name)) {
				symbols := slices.DeleteFunc(Read(path, readFile(t, path)).Symbols, func(s Symbol) bool { return s.Kind == Class || s.Kind == Type })
				wanted, claimed = wanted+float64(len(tags)), claimed+float64(len(symbols))
				for _, want := range tags {
					at := slices.IndexFunc(symbols, func(s Symbol) bool {
						return letters(s.Short()) == letters(want.Name) && s.Start <= want.Line && want.Line <= s.End
					})
					if at < 0 {
						t.Logf("missed %s:%d: %.40q", path, want.Line, want.Name)
						continue
					}
					if found++; want.End > 0 {
						if ended++; symbols[at].End == want.End {
							exact++
						} else {
							t.Logf("ends %s:%d: at %d, not %d", path, want.Line, symbols[at].End, want.End)
						}
					}
					symbols = slices.Delete(symbols, at, at+1)
				}
				for _, s := range symbols {
					t.Logf("extra %s:%d: %.40q", path, s.Start, s.Name)
				}
			}
			report := t.Logf
			if found < 0.95*wanted || exact < 0.95*ended {
				report = t.Errorf
			}
			if wanted >= fewest {
				report("%s, %s: found %.0f of %.0f; %.0f of %.0f last lines agree; %.0f more", dir, d.name, found, wanted, exact, ended, claimed-found)
			}
		}
	}
}

type tag struct {
	Name, Path, Kind, Signature, Pattern string
	Line, End                            int
}

// functionTags returns the named functions of each file, and its macros with parameters.
func functionTags(t *testing.T, paths []string) map[string][]tag {
	cmd := exec.Command("ctags", "--output-format=json", "--fields=+neKS", "--extras=-{anonymous}", "--sort=no", "-L", "-", "-f", "-")
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\n"))
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	tags := map[string][]tag{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var found tag
		if err := decoder.Decode(&found); err != nil {
			t.Fatal(err)
		}
		if Outlined(found.Path) == Kotlin && !strings.Contains(found.Pattern, "fun ") {
			continue // ctags lists lambdas and their parameters as methods
		}
		if slices.Contains([]string{"function", "method", "singletonMethod"}, found.Kind) && found.Name != "<lambda>" ||
			found.Kind == "macro" && (found.Signature != "" || Outlined(found.Path) == Rust) {
			tags[found.Path] = append(tags[found.Path], found)
		}
	}
	return tags
}
