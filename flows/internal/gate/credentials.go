package gate

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"aiflow/core/guard"
	"aiflow/flows/internal/git"
)

// installSettings may hold credentials, but a package manager needs them.
var installSettings = []string{".npmrc", ".yarnrc", ".yarnrc.yml"}

// checkOutForInstall is for a command that reaches the registries, where a package's script
// could send what it reads. Files of credentials are there, for a script that opens one, but empty.
func (g *Gate) checkOutForInstall(ctx context.Context, tree git.Tree) (*checkout, error) {
	c, err := g.checkOut(ctx, tree)
	if err != nil {
		return nil, err
	}
	// The layout's paths leave out hidden folders, such as .aws.
	err = fs.WalkDir(c.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !guard.HoldsCredentials(name) || slices.Contains(installSettings, entry.Name()) {
			return err
		}
		return c.root.WriteFile(name, nil, 0o600)
	})
	if err != nil {
		c.remove()
		return nil, fmt.Errorf("keep the credentials from an install: %w", err)
	}
	return c, nil
}
