package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// A NewBranch says where a change is to be committed.
type NewBranch struct {
	// Repo is a work tree or a bare repository.
	Repo string
	// Prefix is the folder of it that the snapshots stand for, or "".
	Prefix string
	// Parent is a commit, or "" in a repository with none.
	Parent        string
	Name, Message string
}

// Branch commits the difference between two snapshots as a new branch. It touches no work
// tree, index or HEAD, and runs no hook. It is ErrChanged if the parent's copy of a changed
// file is not from's. If the branch is there with this change, it is returned as it is.
func (s Snapshots) Branch(ctx context.Context, from, to Tree, b NewBranch) (commit string, err error) {
	differences, _, err := s.compare(ctx, from, to)
	if err != nil {
		return "", err
	}
	if b.Prefix != "" && path.Clean(b.Prefix) != "." && pathProblem(path.Clean(b.Prefix)) != "" {
		return "", fmt.Errorf("%w: %q is not a folder of the repository", ErrPath, b.Prefix)
	}
	for i, d := range differences {
		differences[i].path = path.Join(b.Prefix, d.path)
	}
	repo, ref := View{Dir: b.Repo}, "refs/heads/"+b.Name
	if err := repo.git().do(ctx, "check-ref-format", ref); answeredNo(err) {
		return "", fmt.Errorf("git does not allow the branch name %q", b.Name)
	} else if err != nil {
		return "", err
	}
	if tip, err := repo.Commit(ctx, ref); err == nil {
		if _, err := repo.At(tip).holds(ctx, differences, func(d difference) version { return d.to }); errors.Is(err, ErrChanged) {
			return "", fmt.Errorf("the branch %s is there already, with another change", b.Name)
		} else if err != nil {
			return "", err
		}
		return tip, nil
	} else if !errors.Is(err, ErrNoCommit) {
		return "", err
	}
	if b.Parent != "" {
		if b.Parent, err = repo.Commit(ctx, b.Parent); err != nil {
			return "", err
		}
	}
	modes, err := repo.At(b.Parent).holds(ctx, differences, func(d difference) version { return d.from })
	if err != nil {
		return "", err
	}
	written, err := placed(differences, modes)
	if err != nil {
		return "", err
	}
	committer, message := repo.committer(ctx), strings.TrimSpace(strings.ReplaceAll(b.Message, "\x00", ""))+"\n"
	return repo.git().fastImport(ctx, func(e editor) error {
		fmt.Fprintf(e, "commit %s\nmark :1\ncommitter %s now\ndata %d\n%s", ref, committer, len(message), message)
		if b.Parent != "" {
			fmt.Fprintf(e, "from %s\n", b.Parent)
		}
		for _, d := range differences {
			if d.to.absent() {
				e.remove(d.path)
			}
		}
		err := s.View(to).contents(ctx, written, func(f entry, size int64, content io.Reader) error { return e.put(f.path, f.mode, size, content) })
		fmt.Fprint(e, "\nget-mark :1\n")
		return err
	})
}

// holds is ErrChanged unless a commit has one side of each difference. It returns the
// modes of all its files. It compares content, since the repository's ids may be SHA-256.
func (v View) holds(ctx context.Context, differences []difference, side func(difference) version) (map[string]string, error) {
	entries, err := v.listing(ctx)
	if err != nil {
		return nil, err
	}
	found := map[string]string{}
	for _, d := range differences {
		found[d.path] = ""
	}
	var present []entry
	for _, e := range entries {
		if _, wanted := found[e.path]; wanted && e.mode == modeSubmodule {
			found[e.path] = e.mode
		} else if wanted {
			present = append(present, e)
		}
	}
	err = v.contents(ctx, present, func(e entry, size int64, content io.Reader) (err error) {
		found[e.path], err = blobID(size, content)
		return err
	})
	var conflicts []string
	for _, d := range differences {
		if found[d.path] != side(d).id {
			conflicts = append(conflicts, d.path)
		}
	}
	if err == nil && len(conflicts) > 0 {
		err = changedMeanwhile(conflicts)
	}
	return modesOf(entries), err
}

// placed returns the files to write among those of the parent, whose modes it is given.
func placed(differences []difference, modes map[string]string) (written []entry, err error) {
	for _, d := range differences {
		switch d.to.mode {
		case "":
			delete(modes, d.path)
		case d.from.mode: // which the work tree may not show truly
			written = append(written, entry{d.path, modes[d.path], d.to.id})
		default:
			written = append(written, entry{d.path, d.to.mode, d.to.id})
		}
	}
	folders := foldersOf(modes)
	for _, f := range written {
		if problem := obstacle(f.path, modes, folders); problem != "" {
			return nil, fmt.Errorf("%w: %s %s", ErrChanged, f.path, problem)
		}
	}
	return written, nil
}

func (v View) committer(ctx context.Context) string {
	settings, _ := v.git().list(ctx, "config", "-z", "--get-regexp", `^user\.(name|email)$`)
	user := map[string]string{}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "\n")
		user[key] = strings.TrimSpace(strings.NewReplacer("<", "", ">", "", "\n", " ").Replace(value))
	}
	return fmt.Sprintf("%s <%s>", cmp.Or(user["user.name"], "aiflow"), cmp.Or(user["user.email"], "aiflow@localhost"))
}
