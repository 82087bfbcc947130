package stages

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof"
	"aiflow/flows/build/internal/workspace"
)

// survey finds whether the project is new, as one with only a README and a licence is,
// and what it could be run with.
func (p *project) survey(ctx context.Context) (err error) {
	p.site, err = workspace.Look(ctx, p.space, "survey", "", func(ctx context.Context) (blueprint.Site, error) {
		paths, listErr := p.space.Repo.Snapshots.List(ctx, p.space.Tree)
		programs, err := proof.Survey(ctx, p.space.Repo)
		return blueprint.Site{New: !slices.ContainsFunc(paths, isCode), Programs: programs}, errors.Join(listErr, err)
	})
	switch {
	case err != nil:
	case p.site.New && !slices.ContainsFunc([]string{"go", "node", "python3"}, func(tool string) bool { return slices.Contains(p.site.Programs, tool) }):
		err = errors.New("the sandbox has none of Go, Node and Python: `aiflow doctor` says how to get them")
	case p.site.New:
	case p.Deploy:
		err = flow.Misuse(errors.New("--deploy starts only a compose project that aiflow has written, and so needs a new project"))
	default:
		p.guide, err = p.Background(ctx)
	}
	return err
}

// isCode is true of all but documents, pictures, data and the dot files that come before any code.
func isCode(name string) bool {
	base := path.Base(name)
	switch extension := strings.ToLower(path.Ext(base)); {
	case strings.HasPrefix(name, "."), strings.HasPrefix(base, "."):
		return false
	case extension == "":
		return base != strings.ToUpper(base)
	case slices.Contains([]string{"package.json", "requirements.txt", "CMakeLists.txt", "compose.yaml"}, base):
		return true
	default:
		return !slices.Contains(strings.Fields(".md .markdown .txt .rst .adoc .pdf .docx .png .jpg .jpeg .gif .webp .svg .ico .csv .json .yaml .yml .sql"), extension)
	}
}
