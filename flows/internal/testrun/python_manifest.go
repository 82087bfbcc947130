package testrun

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"aiflow/core/text/snip"
)

// testGroups name the groups and extras that tests need.
var testGroups = []string{"dev", "test", "tests", "testing"}

// unknownVersion stands for one that comes from git's tags, which a checkout lacks. It meets any lower bound.
const unknownVersion = "9999.0.0"

type pyproject struct {
	Project struct {
		Name, Version string
		Dynamic       []string
		Dependencies  []string
		Optional      map[string][]string `toml:"optional-dependencies"`
		Scripts       map[string]string
		EntryPoints   map[string]map[string]string `toml:"entry-points"`
	}
	// Groups hold requirements, and tables that include another group.
	Groups map[string][]any `toml:"dependency-groups"`
	Tool   struct {
		Poetry struct {
			Name, Version string
			// Dependencies are a version or a table, of which only the name is used.
			Dependencies map[string]any
			Dev          map[string]any `toml:"dev-dependencies"`
			Extras       map[string][]string
			Group        map[string]struct {
				Optional     bool
				Dependencies map[string]any
			}
		}
		UV struct {
			RequiredVersion string   `toml:"required-version"`
			Dev             []string `toml:"dev-dependencies"`
		}
		PDM struct {
			Dev map[string][]string `toml:"dev-dependencies"`
		}
		Hatch struct {
			Envs  map[string]struct{ Dependencies []string }
			Build struct {
				Hooks struct {
					VCS struct {
						File string `toml:"version-file"`
					}
				}
			}
		}
		SCM struct {
			WriteTo string `toml:"write_to"`
			File    string `toml:"version_file"`
		} `toml:"setuptools_scm"`
	}
	tox toxEnv
}

func readPyproject(l *layout, dir string) (p pyproject) {
	// A manifest that is no TOML is for pytest or pip to report.
	_ = toml.Unmarshal([]byte(l.text(path.Join(dir, "pyproject.toml"))), &p)
	_, section := cutSections(l.text(path.Join(dir, "tox.ini")), []string{"testenv"})
	p.tox = toxEnv(section)
	return p
}

// packageName is the name in a requirement, as lock files spell it.
func packageName(requirement string) string {
	name := requirement[:strings.IndexAny(requirement+" ", " [<>=!~;@(")]
	return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(name))
}

func isPytest(requirement string) bool { return packageName(requirement) == "pytest" }

// forTests returns the groups that are named for tests, or that tox uses. If there is none, it is the first with pytest.
func forTests[T any](groups map[string]T, named []string, requirements func(name string) []string) []string {
	all := slices.Sorted(maps.Keys(groups))
	chosen := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !slices.Contains(testGroups, name) && !slices.Contains(named, name) })
	if i := slices.IndexFunc(all, func(name string) bool { return slices.ContainsFunc(requirements(name), isPytest) }); len(chosen) == 0 && i >= 0 {
		return all[i : i+1]
	}
	return chosen
}

func (p pyproject) testExtras() []string {
	extras := p.Project.Optional
	if extras == nil {
		extras = p.Tool.Poetry.Extras
	}
	return forTests(extras, p.tox.list("extras"), func(name string) []string { return extras[name] })
}

func (p pyproject) testDependencyGroups() []string {
	return forTests(p.Groups, p.tox.list("dependency_groups"), func(name string) []string { return p.group(name, map[string]bool{}) })
}

// poetryGroups are those that poetry install takes, less the docs', and optional ones for tests.
func (p pyproject) poetryGroups() []string {
	groups := p.testDependencyGroups()
	for name, group := range p.Tool.Poetry.Group {
		if slices.Contains(testGroups, name) || !group.Optional && !strings.HasPrefix(name, "doc") {
			groups = append(groups, name)
		}
	}
	if p.Tool.Poetry.Dev != nil {
		groups = append(groups, "dev")
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// group returns a dependency group's requirements, with those of the groups that it includes.
func (p pyproject) group(name string, seen map[string]bool) (all []string) {
	if seen[name] {
		return nil
	}
	seen[name] = true
	for _, entry := range p.Groups[name] {
		switch entry := entry.(type) {
		case string:
			all = append(all, entry)
		case map[string]any:
			all = append(all, p.group(fmt.Sprint(entry["include-group"]), seen)...)
		}
	}
	return all
}

// requirements are those of the program and its tests.
func (p pyproject) requirements() []string {
	poetry := p.Tool.Poetry
	all := slices.Concat(p.Project.Dependencies, p.Tool.UV.Dev, slices.Collect(maps.Keys(poetry.Dependencies)), slices.Collect(maps.Keys(poetry.Dev)))
	for _, name := range testGroups {
		all = slices.Concat(all, p.Tool.PDM.Dev[name], slices.Collect(maps.Keys(poetry.Group[name].Dependencies)))
	}
	seen := map[string]bool{}
	for _, name := range p.testDependencyGroups() {
		all = append(all, p.group(name, seen)...)
	}
	extras := p.testExtras()
	// A requirement that names the project itself stands for its extras, and not for a copy in the registry.
	isOwn := func(r string) bool { return p.Project.Name != "" && packageName(r) == packageName(p.Project.Name) }
	for i, taken := 0, map[string]bool{}; i < len(all) || len(extras) > 0; {
		if len(extras) > 0 {
			if name := extras[0]; !taken[name] {
				all, taken[name] = append(all, p.Project.Optional[name]...), true
			}
			extras = extras[1:]
			continue
		}
		if _, list, found := strings.Cut(all[i], "["); found && isOwn(all[i]) {
			list, _, _ = strings.Cut(list, "]")
			extras = strings.Fields(strings.ReplaceAll(list, ",", " "))
		}
		i++
	}
	for _, env := range []string{"test", "hatch-test", "default"} {
		if !slices.ContainsFunc(all, isPytest) {
			all = append(all, p.Tool.Hatch.Envs[env].Dependencies...)
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(r string) bool { return r == "python" || isOwn(r) || strings.HasPrefix(r, "-") })
}

// describe returns shell code that registers the project's version, commands and plugins, as
// installing it would, but with no build tool to fetch.
func (p pyproject) describe() string {
	name, version := cmp.Or(p.Project.Name, p.Tool.Poetry.Name), cmp.Or(p.Project.Version, p.Tool.Poetry.Version, unknownVersion)
	if name == "" {
		return ""
	}
	groups := map[string]map[string]string{"console_scripts": p.Project.Scripts}
	maps.Copy(groups, p.Project.EntryPoints)
	var entries strings.Builder
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		entries.WriteString("[" + group + "]\n")
		for _, key := range slices.Sorted(maps.Keys(groups[group])) {
			entries.WriteString(key + " = " + groups[group][key] + "\n")
		}
	}
	return fmt.Sprintf(`info=$(echo "$d"/lib/python*/site-packages)/%s
mkdir -p "$info"
printf %%s %s >"$info/METADATA"
printf %%s %s >"$info/entry_points.txt"
: >"$info/RECORD"
`, snip.Shell(strings.NewReplacer("-", "_", ".", "_", "/", "_").Replace(name)+"-"+version+".dist-info"),
		snip.Shell("Metadata-Version: 2.1\nName: "+name+"\nVersion: "+version+"\n"), snip.Shell(entries.String()))
}

// versionFile returns shell code that writes the module which a build would make from git's tags, or "".
func (p pyproject) versionFile(dir string) string {
	file := cmp.Or(p.Tool.SCM.File, p.Tool.SCM.WriteTo, p.Tool.Hatch.Build.Hooks.VCS.File)
	if path.Ext(file) != ".py" {
		return ""
	}
	text := fmt.Sprintf("__version__ = version = %q\n__version_tuple__ = version_tuple = (%s)\n", unknownVersion, strings.ReplaceAll(unknownVersion, ".", ", "))
	return fmt.Sprintf("\n[ -e %[1]s ] || printf %%s %[2]s >%[1]s", snip.Shell(inWork(path.Join(dir, file))), snip.Shell(text))
}

// A toxEnv is the [testenv] section of tox.ini.
type toxEnv string

// lines returns a setting's lines, less those that hold only for some environments.
func (t toxEnv) lines(key string) (values []string) {
	within := false
	for line := range strings.Lines(string(t)) {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' && line[0] == text[0] {
			var name string
			name, line, _ = strings.Cut(line, "=")
			within = strings.TrimSpace(name) == key
		}
		line, _, _ = strings.Cut(strings.NewReplacer("{toxinidir}/", "", "{tox_root}/", "").Replace(line), "#")
		if line = strings.TrimSpace(line); within && line != "" && !strings.ContainsAny(line, ":{") {
			values = append(values, line)
		}
	}
	return values
}

func (t toxEnv) list(key string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(t.lines(key), " "), ",", " "))
}

func (t toxEnv) requirements() (args []string) {
	for _, line := range t.lines("deps") {
		if strings.HasPrefix(line, "-") {
			args = append(args, strings.Fields(line)...)
		} else {
			args = append(args, line)
		}
	}
	return args
}
