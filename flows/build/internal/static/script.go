package static

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
)

func isScript(name string) bool { return lang.Of(name) == lang.Script }

// scriptImports checks the relative imports of JavaScript and TypeScript files that
// have changed, or that import one which has.
func scriptImports(ctx context.Context, view git.View, paths, changed []string) (faults []string, err error) {
	stems := map[string]bool{}
	for _, name := range changed {
		stems[stem(name)] = true
	}
	// exports is nil for a file whose exports may be computed, and for a link.
	exports, computed := map[string]map[string]bool{}, regexp.MustCompile(`^$|export\s+\*|exports\s*=\s*[^{\s]|Object\.assign|\.\.\.`)
	lacks := func(file, member string) bool {
		if _, known := exports[file]; !known {
			exports[file] = nil
			if data, _ := view.Read(ctx, file); !computed.Match(data) {
				exports[file] = lang.Parse(file, string(data)).Exports()
			}
		}
		return exports[file] != nil && !exports[file][member]
	}
	err = view.WalkOnly(ctx, slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !isScript(p) }), func(name string, data []byte) error {
		for _, imported := range lang.Read(name, string(data)).Imports {
			wanted := path.Join(path.Dir(name), imported.Module)
			if !isRelative(imported.Module) || !stems[stem(name)] && !stems[stem(wanted)] {
				continue
			}
			if target := resolve(paths, wanted); target == "" {
				faults = append(faults, fmt.Sprintf("%s: imports %s, which does not exist", name, imported.Module))
			} else if imported.Member != "" && imported.Member != lang.DefaultExport && isScript(target) && lacks(target, imported.Member) {
				faults = append(faults, fmt.Sprintf("%s: imports %s, which %s does not export", name, imported.Member, target))
			}
		}
		return nil
	})
	return slices.Compact(faults), err
}

// isRelative leaves out a module with a query, which is for a bundler to find.
func isRelative(module string) bool {
	return (strings.HasPrefix(module, "./") || strings.HasPrefix(module, "../")) && !strings.Contains(module, "?")
}

// stem is the same for a file and for each way to import it.
func stem(name string) string {
	if isScript(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return strings.TrimSuffix(name, "/index")
}

func resolve(paths []string, wanted string) string {
	candidates := []string{wanted, wanted + ".json", wanted + ".d.ts", path.Join(wanted, "package.json")}
	for _, ending := range lang.Script.Extensions() {
		candidates = append(candidates, stem(wanted)+ending, path.Join(stem(wanted), "index"+ending))
	}
	for _, candidate := range candidates {
		if _, found := slices.BinarySearch(paths, candidate); found {
			return candidate
		}
	}
	return ""
}
