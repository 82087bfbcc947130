package stages

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"aiflow/flows/build/internal/edit"
	"aiflow/flows/build/internal/readme"
	"aiflow/flows/build/internal/stack"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/git"
)

// scaffold gives a new project its first files, and an existing one nothing.
func (p *project) scaffold(ctx context.Context) (err error) {
	if !p.site.New {
		return nil
	}
	p.progress(ctx, "wiring", "laying out the project: %s", p.Blueprint.Headline())
	p.app = &stack.App{Name: p.Spec.Name, Blueprint: p.Blueprint}
	_, err = p.write(ctx, "scaffold", p.app, func(ctx context.Context) (stack.Files, error) {
		files, err := p.app.Scaffold()
		if err != nil {
			return nil, err
		}
		return files, p.keepExisting(ctx, files)
	})
	if err == nil {
		err = p.wire(ctx)
	}
	if err == nil {
		_, err = p.space.Resolve(ctx)
	}
	p.laidOut = p.space.Tree
	return err
}

// keepExisting keeps the files that a project with no code may have already, and adds
// only to those that are lists of lines.
func (p *project) keepExisting(ctx context.Context, files stack.Files) error {
	return p.space.Repo.Snapshots.View(p.space.Base).ReadEach(ctx, slices.Collect(maps.Keys(files)), func(name string, old []byte) error {
		if slices.Contains([]string{".gitignore", ".dockerignore", ".env.example", ".npmrc"}, name) {
			files[name] = edit.AsWritten(old, edit.Text(old)+"\n"+string(files[name]))
		} else {
			delete(files, name)
		}
		return nil
	})
}

// wire follows every turn of a worker, so that tests reach a route as soon as it is written.
func (p *project) wire(ctx context.Context) error {
	if p.app == nil {
		return nil
	}
	written, err := p.write(ctx, "wire", p.app.Name, func(ctx context.Context) (stack.Files, error) {
		files, wireErr := p.app.Wire(func(path string) ([]byte, error) { return p.space.View().Read(ctx, path) })
		return files, cmp.Or(wireErr, p.keepExisting(ctx, files))
	})
	p.generated = append([]string{readme.Name}, written...)
	return err
}

// write is a step that sets files, and returns their paths.
func (p *project) write(ctx context.Context, step string, in any, produce func(context.Context) (stack.Files, error)) ([]string, error) {
	return workspace.Change(ctx, p.space, step, in, func(ctx context.Context) (git.Tree, []string, error) {
		files, err := produce(ctx)
		if err != nil {
			return "", nil, err
		}
		tree, err := p.space.Repo.Snapshots.Write(ctx, p.space.Tree, files)
		return tree, slices.Sorted(maps.Keys(files)), err
	})
}
