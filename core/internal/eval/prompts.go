package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
)

// builtIn returns every prompt by FLOW/AGENT.md.
func builtIn(flows command.Catalog) (map[string][]byte, error) {
	sources := map[string]fs.FS{"eval": prompts}
	for _, c := range flows {
		if c.Name == c.Family && c.Prompts != nil {
			sources[c.Family] = c.Prompts
		}
	}
	texts := map[string][]byte{}
	for family, source := range sources {
		names, err := fs.Glob(source, "prompts/*.md")
		for _, name := range names {
			if texts[path.Join(family, path.Base(name))], err = fs.ReadFile(source, name); err != nil {
				break
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// checkPrompts refuses a folder that would change nothing, and so would pass for as good.
func checkPrompts(flows command.Catalog, dir string) error {
	if dir == "" {
		return nil
	}
	known, err := builtIn(flows)
	if _, statErr := os.ReadDir(dir); err != nil || statErr != nil {
		return fmt.Errorf("--prompts: %w", errors.Join(err, statErr))
	}
	names := slices.Sorted(maps.Keys(known))
	for _, name := range names {
		for _, file := range []string{name, path.Base(name)} {
			if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
				return nil
			}
		}
	}
	example := cmp.Or(append([]string{config.Nearest(filepath.Base(dir), names)}, names...)...)
	return fmt.Errorf("--prompts: %s holds no prompt, such as %s; `eval prompts` writes them out", dir, example)
}

type promptsJob struct {
	flows command.Catalog
	Dir   flow.Path `flag:"dir" help:"the folder to write to; one named prompts beside the config takes effect"`
}

func (*promptsJob) ShellOnly() bool { return true }

func (j *promptsJob) Validate() error {
	if j.Dir == "" {
		return errors.New("--dir is empty: name a folder")
	}
	return nil
}

// Run leaves a file that is there, which the owner may have edited.
func (j *promptsJob) Run(context.Context) (delivery.Report, error) {
	texts, err := builtIn(j.flows)
	if err != nil {
		return delivery.Report{}, err
	}
	written, left := []string{}, 0
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		file := filepath.Join(string(j.Dir), name)
		if _, err := os.Lstat(file); err == nil {
			left++
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, texts[name], 0o644)); err != nil {
			return delivery.Report{}, err
		}
		written = append(written, file)
	}
	r := delivery.Report{
		Title: fmt.Sprintf("Wrote %s to %s", english.Plural(len(written), "prompt", ""), j.Dir), Result: written,
		Markdown: "Edit one, and try it with `aiflow eval run --prompts DIR`. To use it, put that file alone under `prompts` beside the config, so that upgrades still reach the others.",
	}
	if left > 0 {
		r.Notes = []string{english.Plural(left, "file was", "files were") + " there already, and not overwritten"}
	}
	return r, nil
}
