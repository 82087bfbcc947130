package flow

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"aiflow/core/internal/scope"
)

// A Location is an http or https address, or the path of a file on the host.
// A path is absolute by the time a job sees it, and neither chat nor HTTP can supply one.
type Location string

// IsFile says whether the location is anything but an http or https address.
func (l Location) IsFile() bool {
	scheme, _, found := strings.Cut(strings.ToLower(string(l)), "://")
	return !found || scheme != "http" && scheme != "https"
}

// A Path names a file or folder on the host. It is absolute by the time a job
// sees it. In a run that chat or HTTP started, a flag of this type is empty,
// whatever its default.
type Path string

// IsFile is always true. A field of any string type with this method is made
// absolute, and refused from chat and HTTP, whenever the method says true.
func (Path) IsFile() bool { return true }

// A File is a flag whose content is stored with the run. The shell fills it
// from a path, or with "-" from stdin, and chat fills a job's first File from an
// attachment. It may have 20 MiB.
type File struct {
	// Name is an absolute path, "stdin" or an attachment's name. It is empty if
	// the flag was not given.
	Name string `json:"name"`
	// Data is the whole content, as it was when the run started.
	Data []byte `json:"data"`
}

// Folder returns a private folder that the flow keeps from run to run, for large
// things such as a clone. Each machine has its own. It is part of that machine's backup,
// unless the flow's Storage says otherwise.
func Folder(ctx context.Context, name string) (string, error) {
	dir := filepath.Join(string(scope.From(ctx).Config.StateDir), "flows", scope.Flow(ctx).Name, name)
	return dir, os.MkdirAll(dir, 0o700)
}

// Relocate returns where a stored path within a Folder is now, after the state folder was moved
// or restored elsewhere. It returns any other path as it is.
func Relocate(ctx context.Context, path string) string {
	parts := strings.Split(path, string(filepath.Separator))
	// At least flows/FLOW/FOLDER/NAME must match, which no path of the owner's does by chance.
	for i := len(parts) - 4; i >= 0; i-- {
		if parts[i] == "flows" {
			here := filepath.Join(string(scope.From(ctx).Config.StateDir), filepath.Join(parts[i:]...))
			if _, err := os.Stat(here); err == nil {
				return here
			}
		}
	}
	return path
}

// PrivatePaths lists aiflow's own files and folders, which hold keys and history. A
// flow that copies a folder for a model or a sandbox must leave them out.
func PrivatePaths(ctx context.Context) []string { return scope.From(ctx).Config.Private() }
