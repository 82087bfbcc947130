package testrun

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/flows/internal/lang"
)

// matches says whether a path ends in one of the patterns.
func matches(name string, patterns ...string) bool {
	parts := strings.Split(name, "/")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, path.Join(parts[max(0, len(parts)-1-strings.Count(pattern, "/")):]...))
		return matched
	})
}

// IsManifest says whether a file names dependencies.
func IsManifest(name string) bool {
	return matches(name, javaManifests...) || slices.ContainsFunc(toolchains(), func(t toolchain) bool { return matches(name, t.manifests...) })
}

// HasLockFiles says whether Resolve may have work to do after the file has changed.
func HasLockFiles(name string) bool {
	return slices.ContainsFunc(toolchains(), func(t toolchain) bool { return t.locked == path.Base(name) })
}

// IsConfig says whether a changed file as a whole steers a runner. added says that it had no older text.
func (repo *Repo) IsConfig(old, now *lang.File, added bool) bool {
	name := now.Path
	switch {
	case slices.ContainsFunc(toolchains(), func(t toolchain) bool { return matches(name, t.settings...) }):
		return true
	case matches(strings.TrimSuffix(name, path.Ext(name)), "vite.config"):
		return strings.Contains(old.Text+now.Text, "test:")
	case strings.HasSuffix(name, "_test.go"):
		return added && (now.Defines("TestMain") || now.Defines("init"))
	}
	named := strings.FieldsFunc(repo.TestCmd, func(r rune) bool { return strings.ContainsRune(" \t\n;&|=\"'", r) })
	return !lang.IsTest(name) && (slices.Contains(named, name) || slices.Contains(named, "./"+name) || name == "Makefile" && slices.Contains(named, "make"))
}

// EditsScripts says whether a file's newer text changes or removes one of the project's scripts.
func EditsScripts(old, now *lang.File) bool {
	scripts := packageOf(now).Scripts
	for name, script := range packageOf(old).Scripts {
		if scripts[name] != script && path.Base(now.Path) == "package.json" {
			return true
		}
	}
	return false
}

// runnerSections names the sections of a manifest that steer a runner.
func runnerSections(name string) (sections []string) {
	for _, t := range toolchains() {
		sections = append(sections, t.sections[path.Base(name)]...)
	}
	return sections
}

// Settings returns the part of a file that is tests, or steers a runner.
func Settings(f *lang.File) string {
	switch {
	case f.Language == lang.Rust:
		_, tests := f.Split()
		return tests
	case path.Base(f.Path) == "package.json":
		return fmt.Sprint(packageOf(f).testCommands()) + gjson.Get(f.Text, "["+strings.Join(runnerKeys, ",")+"]|@ugly").Raw
	}
	_, sections := cutSections(f.Text, runnerSections(f.Path))
	return strings.TrimSpace(sections)
}

func packageOf(f *lang.File) (m packageJSON) {
	// A broken file has no settings, and its own run says that it is broken.
	_ = json.Unmarshal([]byte(f.Text), &m)
	return m
}

// WithSettings returns one file's text with the settings of another.
func WithSettings(f, other *lang.File) []byte {
	switch {
	case f.Language == lang.Rust:
		code, _ := f.Split()
		return []byte(code + Settings(other))
	case path.Base(f.Path) == "package.json":
		var own, others map[string]json.RawMessage
		if json.Unmarshal([]byte(f.Text), &own) != nil || own == nil {
			return []byte(f.Text)
		}
		_ = json.Unmarshal([]byte(other.Text), &others)
		for _, key := range append([]string{"scripts"}, runnerKeys...) {
			if own[key] = others[key]; own[key] == nil {
				delete(own, key)
			}
		}
		text, _ := json.Marshal(own)
		return text
	}
	return []byte(withoutSections(f.Text, runnerSections(f.Path)...) + "\n" + Settings(other) + "\n")
}

// cutSections splits a TOML or INI text into the named sections, with those below them, and the rest.
func cutSections(text string, names []string) (rest, sections string) {
	var parts [2]strings.Builder
	into := &parts[0]
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "[") {
			header, _, _ := strings.Cut(strings.TrimLeft(line, "[ "), "]")
			into = &parts[0]
			if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(strings.TrimSpace(header)+".", name+".") }) {
				into = &parts[1]
			}
		}
		into.WriteString(line)
	}
	return parts[0].String(), parts[1].String()
}

func withoutSections(text string, names ...string) string {
	rest, _ := cutSections(text, names)
	return strings.TrimSpace(rest)
}

// IsDoc says whether a file is documentation, which no check depends on.
func IsDoc(name string) bool {
	base := strings.ToLower(path.Base(name))
	switch path.Ext(base) {
	case ".md", ".markdown", ".rst", ".adoc":
		// A prompt or a template is part of the program, whatever its format.
		return !lang.InFolder(name, "prompts", "templates")
	case "", ".txt":
		if slices.Contains([]string{"readme", "license", "changelog", "changes", "notice", "authors", "contributing"}, strings.TrimSuffix(base, ".txt")) {
			return true
		}
	}
	return (isBelow(name, "docs") || isBelow(name, "doc")) && !IsManifest(name) &&
		slices.Contains([]string{".txt", ".mdx", ".html", ".css", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf"}, path.Ext(base))
}
