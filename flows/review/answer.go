package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
	"aiflow/flows/review/internal/change"
)

// mostAnswers ends a thread in which another program answers aiflow.
const mostAnswers = 5

// A question is a thread in which a maintainer has had the last word. It has only aiflow's and maintainers' messages.
type question struct{ forge.Thread }

func (q question) key() string { return "answer " + q.Messages[len(q.Messages)-1].ID }

// said is what maintainers have written since aiflow's last message.
func (q question) said() (text string) {
	for _, m := range q.Messages {
		if text += m.Body + "\n"; m.Own {
			text = ""
		}
	}
	return text
}

func unanswered(ctx context.Context, host forge.Forge, pr forge.PullRequest, trusted trust) (questions []question, err error) {
	threads, err := host.Threads(ctx, pr)
	for _, t := range threads {
		q, own := question{t}, 0
		q.Messages = nil
		for _, m := range t.Messages {
			heard := m.Own
			if m.Own {
				own++
			} else if heard, err = trusted(ctx, pr, m.Author); err != nil {
				return nil, err
			}
			if heard {
				q.Messages = append(q.Messages, m)
			}
		}
		if own <= mostAnswers && strings.TrimSpace(q.said()) != "" {
			questions = append(questions, q)
		}
	}
	return questions, err
}

type response struct {
	Reply     string `json:"reply"`
	Dismissal string `json:"dismissal,omitempty" jsonschema:"If the maintainer dismisses the finding, their exact words."`
}

// An answerJob answers the maintainers' replies on one pull request.
type answerJob struct {
	forges.Access
	Address string `arg:"PR-URL"`
}

func (j *answerJob) Policy() flow.Policy { return flow.Policy{Lock: pullLock(j.Access, j.Address)} }

func (j *answerJob) Run(ctx context.Context) (delivery.Report, error) {
	located, err := j.FindPull(j.Address)
	if located == nil {
		return delivery.Report{}, flow.Misuse(cmp.Or(err, errors.New("that is not a pull request's address")))
	}
	host, key := j.For(located.CloneURL), digest(repos.Identity(located.CloneURL))
	last, err := loadPull(ctx, key, located.Number)
	dismissed, loadErr := flow.Load[severity](ctx, dismissals(key))
	if err = cmp.Or(err, loadErr); err != nil || last == nil {
		return delivery.Report{Title: "There is no review to answer for", Quiet: true}, err
	}
	d := last.Draft
	questions, err := flow.Step(ctx, "questions", nil, func(ctx context.Context) ([]question, error) { return unanswered(ctx, host, d.PR, trustIn(host)) })
	if err != nil || len(questions) == 0 {
		return delivery.Report{Title: "No reply waits for an answer", Quiet: true}, err
	}
	c := change.Change{PR: &d.PR, HeadCommit: d.PR.Head, Forges: j.Access}
	// Without the repository, the finding's own lines are there to go by.
	c.Head, _ = flow.Step(ctx, "fetch", d.PR.Head, func(ctx context.Context) (git.View, error) { return repos.OpenPull(ctx, j.Access, d.PR) })
	report, before := delivery.Report{Title: "Answered on " + d.PR.String(), Links: []string{d.PR.URL}, Notes: []string{d.PR.URL}}, len(dismissed)
	for _, q := range questions {
		i := slices.IndexFunc(d.Findings, func(f finding) bool { return forge.MarkOf(f.ID) == q.Mark })
		var about *finding
		if i >= 0 {
			about = &d.Findings[i]
		}
		item, err := answer(ctx, c, host, q, about)
		if err != nil {
			return delivery.Report{}, err
		}
		if item.Remark != "" {
			dismissed[about.ID] = about.Severity
			if err := saveDismissal(ctx, key, *about, item.Remark); err != nil {
				return delivery.Report{}, err
			}
			item.Remark = "Dismissed: " + item.Remark
		}
		report.Items = append(report.Items, item)
	}
	if len(dismissed) > before {
		d.dismiss(dismissed)
		outcome, err := d.post(ctx, j.Access)
		report.Notes = append(report.Notes, outcome)
		return report, err
	}
	return report, nil
}

// answer replies in the thread. The item's Remark has the words that dismiss the finding, if it is open and they are the maintainer's own.
func answer(ctx context.Context, c change.Change, host forge.Forge, q question, about *finding) (delivery.Item, error) {
	const longestMessage = 3000
	task, item := "The thread:\n", delivery.Item{Title: prose(q.said(), longestMatch)}
	for _, m := range q.Messages {
		task += fmt.Sprintf("\n%s:\n%s\n", map[bool]string{true: "You", false: "A maintainer"}[m.Own], prose(m.Body, longestMessage))
	}
	if about != nil {
		task, item.Source = fmt.Sprintf("The code, at %s:%d:\n%s\n\n%s", about.File, about.Line, about.code(), task), about.Title
	}
	respondent := agent.Agent[response]{
		Name: "respondent", Tier: agent.Smart, Effort: agent.EffortMedium, Tools: repositoryTools(c), MaxTurns: 6,
		Check: func(r response) error {
			if strings.TrimSpace(r.Reply) == "" || !strings.Contains(squeeze(prose(q.said(), len(q.said()))), squeeze(r.Dismissal)) {
				return errors.New("give a reply, and as a dismissal only words that are in the maintainer's last message, copied exactly")
			}
			return nil
		},
	}
	r, err := respondent.Run(ctx, task)
	if err != nil {
		return item, err
	}
	item.Summary = prose(r.Reply, 2*longestProse)
	body := paragraphs(item.Summary, forge.Text)
	if about != nil && squeeze(r.Dismissal) != "" {
		item.Remark, body = prose(r.Dismissal, longestSummary), body+"\n\nDismissed. Later reviews of this repository take your reason into account."
	}
	_, err = flow.Effect(ctx, "reply", q.key(), func(ctx context.Context) (bool, error) { return true, host.Reply(ctx, *c.PR, q.Thread, q.key(), body) })
	return item, err
}
