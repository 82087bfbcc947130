package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/repos"
)

// An owner collects changes inside real runs, which aliases and clones need.
type owner struct {
	t   *testing.T
	env []string
}

func newOwner(t *testing.T) *owner {
	t.Parallel()
	return &owner{t, flowtest.New(t).Env()}
}

type job struct{ do func(context.Context) }

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	j.do(ctx)
	return delivery.Report{Title: "done"}, nil
}

func (o *owner) run(do func(context.Context), args ...string) {
	o.t.Helper()
	f := flow.Flow{Name: "collect", Help: "Collect", Role: flow.Instant, New: func() flow.Job { return &job{do} }, Shares: "review"}
	var out strings.Builder
	if app.Run(o.t.Context(), app.Options{Flows: []flow.Flow{f, repos.Flow()}, Args: args, Env: o.env, Stdin: strings.NewReader(""), Stdout: &out, Stderr: &out}) != 0 {
		o.t.Fatal(out.String())
	}
}

func (o *owner) collect(r Request) (c Change, err error) {
	o.run(func(ctx context.Context) { c, err = Collect(ctx, r) }, "collect")
	return c, err
}

// expect compares a line for each file: its status and path, then its changed
// lines or the reason that it has none.
func (o *owner) expect(r Request, want ...string) Change {
	o.t.Helper()
	c, err := o.collect(r)
	var got []string
	for _, f := range c.Files {
		text := f.Status + " " + strings.TrimPrefix(f.OldPath+">"+f.Path, ">") + ":"
		if f.Skip != "" {
			text += " " + f.Skip
		}
		if f.Unread != "" {
			text += " unread"
		}
		for _, h := range f.Hunks {
			for _, l := range h.Lines {
				if l.Op != " " {
					text += fmt.Sprintf(" %d%s%s", cmp.Or(l.New, l.Old), l.Op, l.Text)
				}
			}
		}
		got = append(got, text)
	}
	if err != nil || !slices.Equal(got, want) {
		o.t.Errorf("%.60q: %v\n got %q\nwant %q", r.Target, err, got, want)
	}
	return c
}

func (o *owner) refuse(r Request, want string) {
	o.t.Helper()
	if _, err := o.collect(r); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), want) {
		o.t.Errorf("%.60q: got %v, want a mistake with %q", r.Target, err, want)
	}
}

func (o *owner) noted(c Change, want string) {
	o.t.Helper()
	if !strings.Contains(strings.Join(c.Notes, "\n"), want) {
		o.t.Errorf("notes %q lack %q", c.Notes, want)
	}
}

func diff(text string) Request { return Request{Diff: &flow.File{Name: "x.diff", Data: []byte(text)}} }

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
