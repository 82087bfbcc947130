package testrun

import (
	"context"
	"strconv"
	"sync"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// A Journal returns the Record that it has under a key, or else calls run and keeps what that
// returns. A key that is asked for twice stands for two runs.
type Journal func(ctx context.Context, key []string, run func(context.Context) (Record, error)) (Record, error)

// A Record is one finished run of a project's tests or steps, before its report is read.
type Record struct {
	Ended sandbox.Result `json:"ended"`
	// Quoted holds the files of Ended as text, since base64 would hide a secret from a journal's mask.
	Quoted map[string]string `json:"quoted,omitempty"`
	// Ran is false if the dependencies could not be installed.
	Ran bool `json:"ran"`
	// NotRun says why no step was started, or is "".
	NotRun string `json:"not_run,omitempty"`
	// Planted holds the name of the test that was planted in each file.
	Planted map[string]string `json:"planted,omitempty"`
}

type announcement struct{}

// announcing has the first run that is not read back tell Progress the status.
func (repo *Repo) announcing(ctx context.Context, status string) context.Context {
	return context.WithValue(ctx, announcement{}, sync.OnceFunc(func() { repo.progress(status) }))
}

// journalled calls do, unless the journal has its result.
func (repo *Repo) journalled(ctx context.Context, key []string, do func(context.Context) (Record, error)) (Record, error) {
	run := func(ctx context.Context) (Record, error) {
		if announce, ok := ctx.Value(announcement{}).(func()); ok {
			announce()
		}
		return do(ctx)
	}
	if repo.Journal == nil {
		return run(ctx)
	}
	r, err := repo.Journal(ctx, key, func(ctx context.Context) (Record, error) {
		r, err := run(ctx)
		r.Quoted = map[string]string{}
		for name, data := range r.Ended.Files {
			r.Quoted[name] = strconv.Quote(string(data))
		}
		r.Ended.Files = nil
		return r, err
	})
	r.Ended.Files = map[string][]byte{}
	for name, quoted := range r.Quoted {
		text, _ := strconv.Unquote(quoted) // what a mask has spoilt reads as a missing report
		r.Ended.Files[name] = []byte(text)
	}
	return r, err
}

// Environment returns a text that changes when a program of the sandbox does, or when
// dependencies are installed anew.
func (repo *Repo) Environment(ctx context.Context) (string, error) {
	c, err := repo.checkOut(ctx, git.EmptyTree)
	if err != nil {
		return "", err
	}
	defer c.remove()
	const script = `IFS=:
{ for dir in $PATH; do stat -Lc '%n %s %Y' "$dir"/*; done; stat -c '%n %y' ` + sandbox.CacheDir + `/*/*/ready; } 2>/dev/null | cksum`
	r, err := repo.Box.Run(ctx, sandbox.Command{Script: script, Dir: c.dir, Cache: repo.Cache})
	return r.Output, err
}
