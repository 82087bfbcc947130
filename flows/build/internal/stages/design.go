package stages

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/assets"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/stack"
)

// design draws the blueprint's pictures one by one, each in the style of the first.
func (p *project) design(ctx context.Context) error {
	if len(p.Blueprint.Pictures) == 0 {
		return nil
	}
	folder, err := p.assetFolder(ctx)
	if err != nil {
		return err
	}
	files, sample := stack.Files{}, ""
	var drawn []assets.Asset
	for _, picture := range p.Blueprint.Pictures {
		p.progress(ctx, "design", "drawing %s.svg", picture.Name)
		svg, viewBox, err := p.drawPicture(ctx, picture, sample)
		if errors.Is(err, agent.ErrNoAnswer) {
			p.note("The picture %s.svg was refused, and is left out: %v", picture.Name, err)
			continue
		} else if err != nil {
			return err
		}
		asset := assets.Asset{Name: picture.Name, File: picture.Name + ".svg", Purpose: picture.Purpose, ViewBox: viewBox}
		files[path.Join(folder, asset.File)], drawn, sample = []byte(svg), append(drawn, asset), cmp.Or(sample, svg)
	}
	p.pictures = "\nThe only pictures are these, in " + folder + ": " + cmp.Or(strings.Join(prose.Lines(drawn, func(a assets.Asset) string { return a.File }), ", "), "none")
	if len(drawn) == 0 {
		return nil
	}
	if files[path.Join(folder, "manifest.json")], err = assets.Manifest(drawn); err != nil {
		return err
	}
	_, err = p.write(ctx, "pictures", files, func(context.Context) (stack.Files, error) { return files, nil })
	p.laidOut = p.space.Tree
	return err
}

// assetFolder is, in an existing repository, one that holds nothing yet.
func (p *project) assetFolder(ctx context.Context) (string, error) {
	if p.app != nil {
		return p.app.Assets(), nil
	}
	paths, err := p.paths(ctx)
	holds := func(folder string) bool {
		return slices.ContainsFunc(paths, func(name string) bool { return strings.HasPrefix(name, folder+"/") })
	}
	folder := path.Join(cmp.Or(p.Blueprint.PictureFolder, "assets"))
	if holds(folder) {
		folder = path.Join(folder, p.Spec.Name)
	}
	if holds(folder) {
		folder += "-" + flow.RunID(ctx)
	}
	return folder, err
}

func (p *project) drawPicture(ctx context.Context, picture blueprint.Picture, sample string) (svg, viewBox string, err error) {
	check := func(reply string) (err error) {
		if svg, err = edit.InReply("picture.svg", reply); err == nil {
			svg = strings.TrimSpace(svg) + "\n"
			viewBox, err = assets.Check(svg)
		}
		return err
	}
	_, err = consult(ctx, p, agent.Agent[string]{Name: "designer", Check: check},
		"The project", p.Spec.Title+": "+p.Spec.Summary, "The owner's notes", strings.Join(p.ownerNotes, "\n\n"),
		"Another picture of the set", snip.Middle(sample, 4000), "Draw", picture.Name+": "+picture.Purpose)
	return svg, viewBox, err
}
