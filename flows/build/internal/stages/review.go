package stages

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lint"
)

// mostRepairs is how often serious findings go back, before the owner sees those that are left.
const mostRepairs = 2

// A Finding is the review's or, with the severity "lint", a linter's.
type Finding struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Severity string `json:"severity"`
	Title    string `json:"title"`
	Failure  string `json:"failure,omitempty"`
	Fix      string `json:"fix,omitempty"`
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d (%s): %s", f.File, f.Line, f.Severity, f.Title)
}

// serious findings go back for repair.
func (f Finding) serious() bool { return f.Severity == "blocker" || f.Severity == "major" }

// A review is the result of the flow of that name.
type review struct {
	Verdict  string         `json:"verdict"`
	Findings []Finding      `json:"findings"`
	Files    []reviewedFile `json:"files"`
	// tree is what was reviewed.
	tree git.Tree
}

type reviewedFile struct {
	Path     string `json:"path"`
	Reviewed bool   `json:"reviewed"`
	Skipped  bool   `json:"skipped"`
}

// standing is what still holds of the review once these files have changed. A file with a
// serious finding is not part of that, since its repair may be in another.
func (r review) standing(changed []string) (kept review) {
	if r.incomplete() {
		return kept
	}
	for _, file := range r.Files {
		findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.File != file.Path })
		if (file.Reviewed || file.Skipped) && !slices.Contains(changed, file.Path) && !slices.ContainsFunc(findings, Finding.serious) {
			kept.Files, kept.Findings = append(kept.Files, file), append(kept.Findings, findings...)
		}
	}
	return kept
}

// incomplete may be so though every file was read, as when no finding quoted a real line.
func (r review) incomplete() bool { return r.Verdict == "incomplete" }

func (r review) count() (reviewed, unread int) {
	for _, file := range r.Files {
		if file.Reviewed {
			reviewed++
		} else if !file.Skipped {
			unread++
		}
	}
	return reviewed, unread
}

// Flaw says in a clause why the work should not be relied on, or is "".
func (o Outcome) Flaw() string {
	switch {
	case len(o.Proof.Faults) > 0:
		return "it does not run"
	case slices.ContainsFunc(o.Findings, func(f Finding) bool { return f.Severity == "blocker" }):
		return "the review has left a blocker open"
	case !o.Reviewed:
		return "the review has not read all of it"
	}
	return ""
}

// proveAndReview goes round until the owner approves. Whatever changes the tree is proved and reviewed anew.
func (p *project) proveAndReview(ctx context.Context) error {
	for repairs := 0; ; {
		if err := p.prove(ctx); err != nil {
			return err
		}
		if err := p.examine(ctx); err != nil {
			return err
		}
		serious := slices.DeleteFunc(slices.Clone(p.Findings), func(f Finding) bool { return !f.serious() })
		if len(serious) > 0 && repairs < mostRepairs {
			repairs++
			changed, err := p.amend(ctx, "Fix what the review found", strings.Join(prose.Lines(serious, func(f Finding) string {
				return fmt.Sprintf("%s\n%s\nA fix: %s", f, f.Failure, f.Fix)
			}), "\n\n"))
			if err != nil {
				return err
			} else if changed {
				continue
			}
		}
		notes, err := p.present(ctx)
		if p.Approved = err == nil && notes == ""; err != nil || p.Approved {
			return err
		}
		p.ownerNotes, repairs = append(p.ownerNotes, notes), 0
		if _, err := p.amend(ctx, "Do as the owner asks", notes); err != nil {
			return err
		}
	}
}

func (p *project) amend(ctx context.Context, title, instructions string) (changed bool, err error) {
	p.progress(ctx, "repair", "%s", title)
	before, t := p.space.Tree, p.extra(title, instructions)
	_, err = p.assign(ctx, t, crew.Assignment{Judge: p.proved})
	if changed = p.space.Tree != before; !changed && err == nil && p.Tasks[len(p.Tasks)-1].Status == Done {
		p.mark(t, Unfinished)
	}
	return changed, err
}

func (p *project) examine(ctx context.Context) error {
	if p.review.tree == p.space.Tree {
		return nil
	}
	p.progress(ctx, "review", "reviewing what the workers wrote")
	if (agent.Agent[string]{Name: "review"}).HasModel(ctx) {
		if err := p.callReview(ctx); err != nil {
			return err
		}
	} else {
		p.note("The change was not reviewed: the review needs a default model, and only build.local_model is set.")
	}
	reviewed, unread := p.review.count()
	p.Reviewed = reviewed > 0 && unread == 0 && !p.review.incomplete()
	linted, err := p.lint(ctx)
	p.review.tree, p.Findings = p.space.Tree, append(append([]Finding{}, p.review.Findings...), linted...)
	return err
}

// callReview has the review read what workers have written, less the files on which its last word stands.
func (p *project) callReview(ctx context.Context) error {
	due, err := p.written(ctx, p.laidOut)
	if err != nil {
		return err
	}
	changed, err := p.written(ctx, cmp.Or(p.review.tree, p.laidOut))
	if err != nil {
		return err
	}
	p.review = p.review.standing(changed)
	due = slices.DeleteFunc(due, func(name string) bool {
		return slices.ContainsFunc(p.review.Files, func(file reviewedFile) bool { return file.Path == name })
	})
	if len(due) == 0 {
		return nil
	}
	r, err := p.reviewFiles(ctx, due)
	p.review = review{Verdict: r.Verdict, Findings: append(r.Findings, p.review.Findings...), Files: append(r.Files, p.review.Files...)}
	return err
}

// reviewFiles gives the review a repository of two commits, which stays until it has finished.
// They differ only in these files, so the rest is there to be looked up, and is not sent.
func (p *project) reviewFiles(ctx context.Context, paths []string) (r review, err error) {
	key := sha256.Sum256(fmt.Append(nil, p.space.Tree, paths))
	dir := filepath.Join(p.Folder, fmt.Sprintf("review-%s-%x", flow.RunID(ctx), key[:6]))
	_, err = workspace.Look(ctx, p.space, "commit for review", paths, func(ctx context.Context) (string, error) {
		before, err := p.space.Repo.Snapshots.Overlay(ctx, p.space.Tree, p.laidOut, paths)
		if err != nil {
			return "", err
		}
		return p.space.Repo.Snapshots.CreateRepository(ctx, dir, p.Spec.Title, before, p.space.Tree)
	})
	if err != nil {
		return r, err
	}
	// The review's steps are found by its arguments, so a replay in another state folder must give the same.
	named, err := flow.Step(ctx, "review folder", key, func(context.Context) (string, error) { return dir, nil })
	if err == nil {
		r, err = flow.Call[review](flow.WithShellRights(ctx), "review", "--repo", named, "HEAD~1..HEAD")
	}
	if err != nil {
		return r, err
	}
	return r, os.RemoveAll(dir)
}

// lint keeps the findings on files that the work has changed.
func (p *project) lint(ctx context.Context) ([]Finding, error) {
	report, err := workspace.Look(ctx, p.space, "lint", "", func(ctx context.Context) (lint.Report, error) {
		changes, err := p.space.Repo.Snapshots.Changes(ctx, p.space.Base, p.space.Tree)
		if err != nil {
			return lint.Report{}, err
		}
		changed := workspace.Diff{Files: changes}.Paths()
		report, err := lint.Run(ctx, p.space.Repo, p.space.Tree)
		report.Findings = slices.DeleteFunc(report.Findings, func(f lint.Finding) bool { return !slices.Contains(changed, f.File) })
		return report, err
	})
	for _, missing := range report.Missing {
		p.note("A linter did not run: %s", missing)
	}
	var findings []Finding
	for _, f := range report.Findings {
		findings = append(findings, Finding{File: f.File, Line: f.Line, Severity: "lint", Title: f.Linter + ": " + f.Message})
	}
	return findings, err
}

func (p *project) present(ctx context.Context) (notes string, err error) {
	diff, err := p.space.Since(ctx, p.space.Base)
	if err != nil {
		return "", err
	}
	return p.ask(ctx, flow.Question{
		Text: "Approve " + p.Spec.Title + " as it is built?", Markdown: p.Account(),
		Files: append(p.screenshots(), delivery.File{Name: "change.patch", Data: diff.Patch}),
	})
}
