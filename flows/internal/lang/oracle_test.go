package lang

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// The scanner is held against the languages' own parsers, on the folders that a
// variable lists as PATH does, or else on the samples.

func TestScannerAgreesWithPython(t *testing.T) {
	_, err := exec.LookPath("python3")
	flowtest.Need(t, err == nil, "python3")
	agree(t, Python, "AIFLOW_PYTHON_DIRS", "python3", "testdata/oracle.py")
}

func TestScannerAgreesWithTypeScript(t *testing.T) {
	if exec.Command("node", "-e", `require.resolve("typescript")`).Run() != nil && os.Getenv("AIFLOW_SCRIPT_DIRS") == "" {
		t.Skip("needs node, and typescript 5 on NODE_PATH; TestOutline holds the same samples to fixed answers")
	}
	agree(t, Script, "AIFLOW_SCRIPT_DIRS", "node", "testdata/oracle.cjs")
}

func agree(t *testing.T, language Language, variable, program, oracle string) {
	dirs := filepath.SplitList(os.Getenv(variable))
	if len(dirs) == 0 {
		dirs = []string{"testdata"}
	}
	for _, dir := range dirs {
		cmd := exec.Command(program, oracle)
		cmd.Stdin = strings.NewReader(strings.Join(sourcesIn(t, dir, language), "\n"))
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", oracle, err)
		}
		var wanted, found, exact, claimed float64
		for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
			var file struct {
				Path  string
				Found []struct {
					Name      string
					Line, End int
				}
			}
			if err := decoder.Decode(&file); err != nil {
				t.Fatal(err)
			}
			symbols := Read(file.Path, readFile(t, file.Path)).Symbols
			wanted, claimed = wanted+float64(len(file.Found)), claimed+float64(len(symbols))
			for _, want := range file.Found {
				at := slices.IndexFunc(symbols, func(s Symbol) bool {
					return letters(s.Short()) == letters(want.Name) && s.Start <= want.Line && want.Line <= s.End
				})
				if at < 0 {
					t.Logf("missed %s:%d: %.40q", file.Path, want.Line, want.Name)
					continue
				}
				if found++; symbols[at].End == want.End {
					exact++
				}
				symbols = slices.Delete(symbols, at, at+1)
			}
		}
		report := t.Logf
		if wanted == 0 || found < 0.98*wanted || found < 0.98*claimed {
			report = t.Errorf
		}
		report("%s: found %.2f%% of %.0f, %.2f%% with the right last line; %.2f%% of the scanner's symbols are real",
			dir, 100*found/wanted, wanted, 100*exact/wanted, 100*found/claimed)
	}
}

func sourcesIn(t *testing.T, dir string, language Language) []string {
	var sources []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if path != dir && (entry.Name() == "node_modules" || entry.Name() == "site-packages") {
			return fs.SkipDir
		}
		if entry.Type().IsRegular() && Outlined(path) == language && IsSource(path) {
			sources = append(sources, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func readFile(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// letters lets a quoted or computed name compare whatever its punctuation.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'. \t\r\n", r) {
			return -1
		}
		return r
	}, name)
}
