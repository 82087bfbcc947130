// Package docs holds the manual to the program.
package docs

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/flows"
)

// eachPage calls do with the path and the text of the README and of each page.
func eachPage(t *testing.T, do func(t *testing.T, path, text string)) {
	t.Parallel()
	pages, _ := filepath.Glob("*.md")
	for _, path := range append(pages, "../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { do(t, path, read(t, path)) })
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func blocks(language, text string) []string {
	return captures("(?ms)^```"+language+"\n(.*?)^```$", text)
}

func prose(text string) string {
	return regexp.MustCompile("(?ms)^```.*?^```$").ReplaceAllString(text, "")
}

// aiflow runs with no key and no bot, so it contacts nobody.
func aiflow(t *testing.T, args ...string) (output string, code int) {
	var out strings.Builder
	env := []string{"AIFLOW_STATE_DIR=" + t.TempDir(), "XDG_CONFIG_HOME=" + t.TempDir()}
	code = app.Run(t.Context(), app.Options{Flows: flows.All(), Args: args, Env: env, Stdout: &out, Stderr: &out})
	return out.String(), code
}

func TestEachConfigLoads(t *testing.T) {
	// The settings of other programs, of a repository's .aiflow.yaml, and of a flow that is not built in.
	foreign := regexp.MustCompile(`(?m)^(jobs|scrape_configs|tldr|  skip):`)
	eachPage(t, func(t *testing.T, _, text string) {
		for _, config := range slices.DeleteFunc(blocks("yaml", text), foreign.MatchString) {
			path := filepath.Join(t.TempDir(), "config.yaml")
			if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
				t.Fatal(err)
			}
			if out, code := aiflow(t, "schedules", "--config", path); code != 0 {
				t.Errorf("%s\n%s", config, out)
			}
		}
	})
}

// A command is not carried out, since most name somebody's repository or site. Under
// --help, its name and its flags are still read, and the help tells whether it takes arguments.
func TestEachCommandIsOneThatAiflowTakes(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		lines := captures(`(?m)^(?:sudo )?(?:bin/)?aiflow (.*)`, strings.ReplaceAll(strings.Join(blocks("sh", text), ""), "\\\n", ""))
		for _, line := range append(lines, captures("`(?:sudo )?aiflow ([^`]+)`", prose(text))...) {
			line = regexp.MustCompile(`(?s) +[#|<>\[].*|\\?\|.*`).ReplaceAllString(line, "")
			words, err := exec.Command("sh", "-fc", `printf '%s\n' `+strings.ReplaceAll(line, "$", "")).Output()
			if err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			args := strings.Split(strings.TrimSpace(string(words)), "\n")
			out, code := aiflow(t, append(args, "--help")...)
			parent := captures(`Usage:\n  aiflow ([a-z -]+) \[flags]\n  aiflow .* \[command]`, out)
			if code != 0 || parent != nil && regexp.MustCompile("^"+parent[0]+" [a-z]").MatchString(line) {
				t.Errorf("aiflow %s\n%s", line, out)
			}
		}
	})
}

func TestEachPieceOfGoIsFromTheTestedExample(t *testing.T) {
	var example string
	err := filepath.WalkDir("example", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			example += read(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range blocks("go", read(t, "writing-a-flow.md")) {
		if !strings.Contains(example, code) {
			t.Errorf("example/ does not have:\n%s", code)
		}
	}
}

func TestTheExampleModulePassesItsTests(t *testing.T) {
	t.Parallel()
	test := exec.Command("go", "test", "-vet=off", "./...")
	test.Dir, test.Env = "example", append(os.Environ(), "CGO_ENABLED=0")
	if out, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheReadmeShowsWhatTheDemoPrints(t *testing.T) {
	printed, _ := aiflow(t, "digest", "--config", "../configs/demo/config.yaml", "--no-send")
	shown := strings.Split(blocks("text", read(t, "../README.md"))[0], "\n")
	varies := regexp.MustCompile(`^Digest, |^…$| · run `)
	for _, line := range slices.DeleteFunc(shown, varies.MatchString) {
		if !strings.Contains(printed, line) {
			t.Errorf("%q is missing from:\n%s", line, printed)
		}
	}
}

func TestEachLinkLeadsSomewhere(t *testing.T) {
	readme := read(t, "../README.md")
	eachPage(t, func(t *testing.T, path, text string) {
		if text != readme && !strings.Contains(readme, "(docs/"+path+")") {
			t.Error("the README does not list it")
		}
		for _, link := range captures(`\]\(([^):]+)\)`, regexp.MustCompile("`[^`\n]*`").ReplaceAllString(prose(text), "")) {
			file, anchor, _ := strings.Cut(link, "#")
			target := filepath.Join(filepath.Dir(path), file)
			if file == "" {
				target = path
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s has no such heading", link)
			}
		}
	})
}

func anchors(page string) []string {
	headings := captures(`(?m)^#+ (.*)`, prose(page))
	for i, heading := range headings {
		headings[i] = strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	}
	return headings
}
