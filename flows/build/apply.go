package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// An applyResult says where a change went.
type applyResult struct {
	Applied     bool   `json:"applied"`
	Branch      string `json:"branch,omitempty"`
	Commit      string `json:"commit,omitempty"`
	Pushed      bool   `json:"pushed,omitempty"`
	PullRequest string `json:"pull_request,omitempty"`
	// Repo has the commit. Alias is that of a new app, and zip is its files.
	Repo  string `json:"repo,omitempty"`
	Alias string `json:"alias,omitempty"`
	zip   []delivery.File
	// Fault says why the change was not applied, or not pushed.
	Fault string `json:"apply_error,omitempty"`
}

// apply writes a change that passed to the owner's files, or to a new branch. It does
// nothing twice, so it may be repeated after a crash. Its error is the run's end.
func (c change) apply(ctx context.Context, access forges.Access, asBranch bool) (res applyResult, err error) {
	if c.Target.App != nil {
		res, err = c.createApp(ctx)
	} else {
		res, err = c.applyAndPublish(ctx, access, asBranch)
	}
	if err != nil || !res.Applied {
		return res, err
	}
	// At once, since a branch stays even if the run then fails.
	return res, flow.SaveNow(ctx, map[string]applyResult{appliedKey(c.Run): res}, keepOutcomes)
}

func (c change) applyAndPublish(ctx context.Context, access forges.Access, asBranch bool) (applyResult, error) {
	res, err := flow.Effect(ctx, "apply", c.Tree, func(ctx context.Context) (applyResult, error) { return c.write(ctx, asBranch) })
	if err != nil {
		res.Fault = "Nothing was applied: " + err.Error()
	} else if alias := c.Target.Alias; alias != nil && alias.Push {
		published, err := flow.Effect(ctx, "publish", res.Commit, func(ctx context.Context) (applyResult, error) {
			res, err := c.write(ctx, asBranch) // another machine may have made the branch
			if err == nil {
				body := forge.Text(c.Task + "\n\n" + c.Proof)
				res.PullRequest, err = alias.Publish(ctx, access, res.Repo, res.Branch, alias.Branch, c.subject(), body)
			}
			res.Pushed = err == nil
			return res, err
		})
		if err != nil {
			res.Fault = "The branch was created, but publishing it failed: " + err.Error()
		} else {
			res = published
		}
	}
	return res, context.Cause(ctx)
}

func (c change) write(ctx context.Context, asBranch bool) (res applyResult, err error) {
	t := c.Target
	snapshots, err := c.snapshots(ctx)
	if err != nil {
		return res, err
	}
	if !asBranch {
		return applyResult{Applied: true}, snapshots.Install(ctx, c.Base, c.Tree, t.Dir)
	}
	res = applyResult{Applied: true, Branch: c.branch()}
	if res.Repo, err = t.repository(ctx); err != nil {
		return res, err
	}
	res.Commit, err = snapshots.Branch(ctx, c.Base, c.Tree, git.NewBranch{
		Repo: res.Repo, Prefix: t.Prefix, Parent: t.Commit, Name: res.Branch, Message: c.message(),
	})
	if errors.Is(err, git.ErrChanged) {
		err = fmt.Errorf("the build began from uncommitted changes, so it does not fit the last commit; use git apply on its patch: %w", err)
	}
	return res, err
}

// snapshots returns a store that holds both sides of the change.
func (c change) snapshots(ctx context.Context) (git.Snapshots, error) {
	snapshots, _, err := openStorage(ctx, c.Target)
	if err != nil || snapshots.Has(ctx, c.Base) && snapshots.Has(ctx, c.Tree) {
		return snapshots, err
	}
	tree, err := c.Target.copyInto(ctx, snapshots)
	if err == nil && tree == c.Base {
		tree, err = snapshots.Apply(ctx, c.Base, c.Patch)
	}
	if err == nil && tree != c.Tree {
		err = errors.New("the tested files are gone from the state folder, and the repository has changed since: build again")
	}
	return snapshots, err
}

// subject is the task's first line, as short as a commit's should be.
func (c change) subject() string {
	line, _, _ := strings.Cut(cmp.Or(c.Task, "Apply a patch"), "\n")
	return snip.Chars(guard.Line(line), 72)
}

func (c change) message() string { return c.subject() + "\n\n" + guard.Clean(c.Proof) + "\n" }

func slug(text string) string {
	words := regexp.MustCompile(`[a-z0-9]{1,20}`).FindAllString(strings.ToLower(text), 5)
	return strings.Join(words, "-")
}

func (c change) branch() string {
	return git.BranchPrefix + strings.TrimPrefix(slug(c.subject())+"-"+c.Run, "-")
}

// describe is a sentence in Markdown, or "" if nothing was applied.
func (res applyResult) describe(t target) string {
	switch {
	case res.Alias != "":
		return delivery.Escape(fmt.Sprintf("It is a new git repository in %s, with the alias %s.", res.Repo, res.Alias))
	case res.PullRequest != "":
		return fmt.Sprintf("Pushed %s, and opened [a pull request](<%s>).", delivery.Escape(res.Branch), res.PullRequest)
	case res.Pushed:
		return delivery.Escape("Pushed " + res.Branch + ".")
	case res.Branch != "":
		return delivery.Escape(fmt.Sprintf("Committed to the branch %s in %s.", res.Branch, res.Repo))
	case res.Applied:
		return delivery.Escape("Applied to " + t.Dir + ".")
	}
	return ""
}

type applyJob struct {
	forges.Access
	Build string `arg:"RUN"`
}

// applyLock keeps presses of Apply and Discard from racing.
const applyLock = "apply"

func (j *applyJob) Policy() flow.Policy { return flow.Policy{Lock: applyLock, Apart: true} }

func (j *applyJob) Run(ctx context.Context) (delivery.Report, error) {
	c, err := recallChange(ctx, j.Build)
	switch {
	case err != nil:
		return delivery.Report{}, err
	case !c.Passed:
		return delivery.Report{}, flow.Misuse(fmt.Errorf("build %s did not pass the gate, so it is not applied", c.Run))
	case c.Base == c.Tree:
		return delivery.Report{}, flow.Misuse(fmt.Errorf("build %s has been applied already", c.Run))
	case !c.Target.writable():
		return delivery.Report{}, flow.Misuse(fmt.Errorf("build %s has no folder or named repository to write to: use git apply on its patch", c.Run))
	}
	res, err := c.apply(ctx, j.Access, c.Target.Repo != "")
	if err != nil {
		return delivery.Report{}, err
	}
	if res.Fault != "" {
		return delivery.Report{}, errors.New(res.Fault)
	}
	where := res.describe(c.Target)
	return delivery.Report{Title: "Applied: " + c.subject(), Markdown: where, Files: res.zip, Result: res},
		flow.RemoveButtons(ctx, where, applyButton(c.Run), discardButton(c.Run))
}
