package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/review/internal/change"
)

const draftStep = "draft"

// A draft is a review of a pull request as it would be posted. The journal keeps it for the Post
// button, and the state keeps the latest for the next review.
type draft struct {
	PR  forge.PullRequest
	Key string
	// Findings are all that are open, and Closed has the ids of those that were fixed. One that has come back is in both.
	Findings []finding
	Closed   []string `json:",omitempty"`
	Summary  string   `json:",omitempty"`
	// Coverage names the files that were not reviewed, and Incomplete says that some should have been.
	Coverage   []string
	Incomplete bool
	Unread     []covered `json:",omitempty"`
	// Partial says that it read only what was new.
	Partial bool `json:",omitempty"`
}

// newDraft takes over from the last review what this one has not looked at.
func newDraft(c change.Change, r result, m memory) draft {
	d := draft{PR: *c.PR, Key: m.Key, Findings: r.Findings, Summary: r.Summary, Coverage: r.coverage(), Incomplete: r.Verdict == incomplete, Partial: c.Partial}
	if r.DiffOnly {
		d.Coverage = append(d.Coverage, "Diff only: the rest of the repository could not be read.")
	}
	d.Unread = slices.DeleteFunc(slices.Clone(r.Files), func(file covered) bool { return !file.unread() })
	for _, f := range r.Fixed {
		d.Closed = append(d.Closed, f.ID)
	}
	if m.Pull == nil {
		return d
	}
	last := m.Pull.Draft
	d.Closed = append(d.Closed, last.Closed...)
	if c.Partial {
		whole, _, _ := strings.Cut(last.Summary, latestPush)
		if d.Summary = whole; r.Summary != "" {
			d.Summary = strings.TrimPrefix(whole+latestPush+r.Summary, "\n\n")
		}
	}
	return d
}

const latestPush = "\n\nThe latest push: "

// dismiss closes the findings that have been dismissed since the review.
func (d *draft) dismiss(dismissed map[string]severity) {
	d.Findings = slices.DeleteFunc(slices.Clone(d.Findings), func(f finding) bool { return f.among(dismissed) })
	d.Closed = slices.Concat(d.Closed, slices.Sorted(maps.Keys(dismissed)))
}

// offer posts the review, or gives the report a button that will.
func (j *job) offer(ctx context.Context, d draft, dismissed map[string]severity, report *delivery.Report) error {
	d, err := flow.Step(ctx, draftStep, d, func(context.Context) (draft, error) { return d, nil })
	if err != nil {
		return err
	}
	if j.Post {
		d.dismiss(dismissed)
		outcome, err := d.post(ctx, j.Access)
		if err == nil {
			report.Notes, report.Links = append(report.Notes, outcome), guard.WebLinks(outcome)
			return nil
		} else if flow.Scheduled(ctx) && recoverable(err) {
			return err // the run is tried again by itself, and pays for nothing twice
		}
		report.Notes, report.Missed, report.Quiet = append(report.Notes, "The review was not posted: "+err.Error()), true, false
	}
	report.Buttons = append(report.Buttons, delivery.Button{Label: "Post to the pull request", Flow: "review-post", Args: []string{flow.RunID(ctx)}})
	return nil
}

// checkPost refuses --post before a review is paid for.
func (j *job) checkPost() error {
	pr, err := j.FindPull(j.Target)
	if err != nil {
		return err
	}
	if variable, hasToken := j.For(cmp.Or(pr, &forge.PullRequest{}).CloneURL).Token(); !hasToken || pr == nil {
		return errors.New("--post needs a pull request's address, and " + variable)
	}
	return nil
}

type postJob struct {
	forges.Access
	Review string `arg:"RUN"`
}

func (j *postJob) Run(ctx context.Context) (delivery.Report, error) {
	drafts, err := flow.Recall[draft](ctx, j.Review, draftStep)
	if err != nil {
		return delivery.Report{}, err
	}
	if len(drafts) == 0 {
		return delivery.Report{}, errors.New("that run holds no review of a pull request, or is too old: review it again")
	}
	d := drafts[len(drafts)-1]
	dismissed, err := flow.Load[severity](ctx, dismissals(d.Key))
	latest, latestErr := loadPull(ctx, d.Key, d.PR.Number)
	if err = cmp.Or(err, latestErr); err != nil {
		return delivery.Report{}, err
	}
	if latest != nil && latest.Draft.PR.Head != d.PR.Head {
		return delivery.Report{}, fmt.Errorf("%s has been reviewed again after a push: post that review", d.PR)
	}
	if latest != nil {
		latest.Posted = true
		if err := latest.save(ctx); err != nil {
			return delivery.Report{}, err
		}
	}
	d.dismiss(dismissed)
	outcome, err := d.post(ctx, j.Access)
	return delivery.Report{Markdown: delivery.Escape(outcome), Links: guard.WebLinks(outcome)}, err
}

// An update is what posting has changed on a pull request.
type update struct {
	forge.Posted
	Resolved  int
	Unblocked bool
}

// post brings the pull request in line with the draft. It may safely run again after a crash, since the forge is asked first what is there.
func (d draft) post(ctx context.Context, access forges.Access) (outcome string, err error) {
	host, review := access.For(d.PR.CloneURL), d.review()
	var u update
	if u.Posted, err = flow.Effect(ctx, "post", review.Key, func(ctx context.Context) (forge.Posted, error) { return host.Post(ctx, d.PR, review) }); err != nil {
		return "", err
	}
	if u.Resolved, err = flow.Effect(ctx, "resolve", review.Key, func(ctx context.Context) (int, error) { return d.resolve(ctx, host) }); err != nil {
		return "", err
	}
	if review.Event != forge.EventRequestChanges && !d.Incomplete {
		if u.Unblocked, err = flow.Effect(ctx, "unblock", review.Key, func(ctx context.Context) (bool, error) {
			return host.Unblock(ctx, d.PR, fmt.Sprintf("No serious finding is open at %.10s.", d.PR.Head))
		}); err != nil {
			return "", err
		}
	}
	u.URL, err = flow.Effect(ctx, "summarize", review.Key, func(ctx context.Context) (string, error) { return host.Summarize(ctx, d.PR, d.summary()) })
	return u.String(), err
}

// resolve closes the threads of findings that are fixed or dismissed. Without a memory of a finding, as in CI,
// its thread is closed if its lines have changed and a whole review no longer finds it.
func (d draft) resolve(ctx context.Context, host forge.Forge) (resolved int, err error) {
	open, closed := map[string]bool{}, map[string]bool{}
	for _, f := range d.Findings {
		for _, id := range append([]string{f.ID}, f.Aliases...) {
			open[forge.MarkOf(id)] = true
		}
	}
	for _, id := range d.Closed {
		closed[forge.MarkOf(id)] = true
	}
	threads, err := host.Threads(ctx, d.PR)
	for _, t := range threads {
		if t.Resolved || open[t.Mark] || !closed[t.Mark] && (!t.Outdated || d.Partial || d.Incomplete) {
			continue
		}
		const key = "closed"
		err := host.Resolve(ctx, d.PR, t)
		if errors.Is(err, errors.ErrUnsupported) {
			if slices.ContainsFunc(t.Messages, func(m forge.Message) bool { return m.Key == forge.MarkOf(key) }) {
				continue
			}
			err = host.Reply(ctx, d.PR, t, key, fmt.Sprintf("This is no longer open, as of %.10s.", d.PR.Head))
		}
		if err != nil {
			return resolved, err
		}
		resolved++
	}
	return resolved, err
}

func (u update) String() string {
	outcome := "Updated the summary, with no new comment"
	if !u.Already {
		outcome = fmt.Sprintf("Posted %s on lines and %d in the body", english.Plural(u.Inline, "comment", ""), u.InBody)
	}
	if u.Known > 0 {
		outcome += fmt.Sprintf("; %d had been posted before", u.Known)
	}
	if u.Omitted > 0 {
		outcome += fmt.Sprintf("; %d did not fit", u.Omitted)
	}
	if u.Resolved > 0 {
		outcome += "; resolved " + english.Plural(u.Resolved, "thread", "")
	}
	if u.Unblocked {
		outcome += "; lifted the request for changes"
	}
	return outcome + ": " + u.URL
}
