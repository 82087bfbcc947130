package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
)

const draftStep = "draft"

// A draft is a review of a pull request, kept in the journal for the Post button.
type draft struct {
	PR       forge.PullRequest
	Key      string
	Findings []finding
	// Coverage names the files that were not reviewed, and Incomplete says that some should have been.
	Coverage   []string
	Incomplete bool
}

// offer posts the review, or gives the report a button that will.
func (j *job) offer(ctx context.Context, pr forge.PullRequest, r result, key string, report *delivery.Report) error {
	d := draft{PR: pr, Key: key, Findings: r.Findings, Coverage: r.coverage(), Incomplete: r.Verdict == incomplete}
	if r.DiffOnly {
		d.Coverage = append(d.Coverage, "Diff only: the rest of the repository could not be read.")
	}
	d, err := flow.Step(ctx, draftStep, d, func(context.Context) (draft, error) { return d, nil })
	if err != nil {
		return err
	}
	if j.Post {
		outcome, err := d.post(ctx, j.Access)
		if err == nil {
			report.Notes, report.Links = append(report.Notes, outcome), guard.WebLinks(outcome)
			return nil
		}
		report.Notes, report.Missed = append(report.Notes, "The review was not posted: "+err.Error()), true
	}
	report.Buttons = append(report.Buttons, delivery.Button{Label: "Post to the pull request", Flow: "review-post", Args: []string{flow.RunID(ctx)}})
	return nil
}

// checkPost refuses --post before a review is paid for. A bad address is left for the run to explain.
func (j *job) checkPost() error {
	pr, err := j.FindPull(j.Target)
	variable, hasToken := j.For(cmp.Or(pr, &forge.PullRequest{}).CloneURL).Token()
	if !hasToken || pr == nil && err == nil {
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
	if err != nil {
		return delivery.Report{}, err
	}
	d.Findings = slices.DeleteFunc(d.Findings, func(f finding) bool { return f.among(dismissed) })
	outcome, err := d.post(ctx, j.Access)
	return delivery.Report{Markdown: delivery.Escape(outcome), Links: guard.WebLinks(outcome)}, err
}

// post may safely run again after a crash: the forge is asked first whether the review is there.
func (d draft) post(ctx context.Context, access forges.Access) (outcome string, err error) {
	review := d.review()
	posted, err := flow.Effect(ctx, "post", review.Key, func(ctx context.Context) (forge.Posted, error) {
		return access.For(d.PR.CloneURL).Post(ctx, d.PR, review)
	})
	switch {
	case err != nil:
		return "", err
	case posted.Already:
		return "This review is on the pull request already: " + cmp.Or(posted.URL, d.PR.URL), nil
	}
	outcome = fmt.Sprintf("Posted %s on lines and %d in the body", english.Plural(posted.Inline, "comment", ""), posted.InBody)
	if posted.Known > 0 {
		outcome += fmt.Sprintf("; %d had been posted before", posted.Known)
	}
	if posted.Omitted > 0 {
		outcome += fmt.Sprintf("; %d did not fit", posted.Omitted)
	}
	return outcome + ": " + posted.URL, nil
}

// review never approves: a model's silence should not count towards a merge.
func (d draft) review() forge.Review {
	review := forge.Review{Event: forge.EventComment}
	summary := "aiflow has " + english.Plural(len(d.Findings), "finding", "") + "."
	if d.Incomplete {
		summary += " **The review is incomplete.**"
	}
	paragraphs, ids := []string{summary}, []string{d.PR.Head, fmt.Sprint(d.Incomplete)}
	for _, note := range d.Coverage {
		paragraphs = append(paragraphs, forge.Text(note))
	}
	for _, f := range d.Findings {
		if f.Severity.serious() {
			review.Event = forge.EventRequestChanges
		}
		c := forge.Comment{Path: f.File, Line: f.EndLine, Body: f.comment(), Fingerprint: f.ID, Aliases: f.Aliases}
		if f.Line < f.EndLine {
			c.StartLine = f.Line
		}
		review.Comments, ids = append(review.Comments, c), append(ids, f.ID)
	}
	review.Body, review.Key = strings.Join(paragraphs, "\n\n"), digest(ids...)
	return review
}

func (f finding) comment() string {
	body := fmt.Sprintf("**%s, %s:** %s\n\n%s", f.Severity, f.Category, forge.Text(f.Title), forge.Text(f.Failure))
	if f.Fix != "" {
		body += "\n\n**Fix:** " + forge.Text(f.Fix)
	}
	// Why a test did not come about may name the host's paths.
	if f.Proof != nil && f.Proof.Reproduced {
		body += "\n\n" + forge.Text(f.Proof.String()) + "\n\n" + snip.Fenced("", f.Proof.Source)
	} else if f.Proof != nil {
		body += "\n\nNot reproduced by a test."
	}
	if f.Replacement != "" {
		body += "\n\n" + snip.Fenced("suggestion", f.Replacement)
	}
	return body
}
