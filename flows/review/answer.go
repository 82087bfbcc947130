package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge"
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
	Finding   int    `json:"finding,omitempty" jsonschema:"The number of the one that is dismissed."`
}

// An answerJob answers the maintainers' replies on one pull request.
type answerJob struct{ updateJob }

func (j *answerJob) Run(ctx context.Context) (delivery.Report, error) {
	last, dismissed, err := j.load(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	host, key := j.For(last.Draft.PR.CloneURL), last.Draft.Key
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
		item, about, err := answer(ctx, c, host, q, q.findings(d, dismissed))
		if err != nil {
			return delivery.Report{}, err
		}
		if about != nil {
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

// findings returns the thread's own, if it is open, and the others on its line, since a forge may show those as one thread.
func (q question) findings(d draft, dismissed map[string]severity) []finding {
	i := slices.IndexFunc(d.Findings, func(f finding) bool { return forge.MarkOf(f.ID) == q.Mark })
	if i < 0 {
		return nil
	}
	own := d.Findings[i]
	beside := slices.DeleteFunc(slices.Clone(d.Findings), func(f finding) bool { return f.ID == own.ID || f.File != own.File || f.EndLine != own.EndLine })
	return slices.DeleteFunc(append([]finding{own}, beside...), func(f finding) bool { return f.among(dismissed) })
}

// answer replies in the thread. It returns the finding that the maintainer dismisses, if any, and their words in the item's Remark.
func answer(ctx context.Context, c change.Change, host forge.Forge, q question, open []finding) (item delivery.Item, dismissed *finding, err error) {
	const longestMessage = 3000
	task := "No finding is open on this line.\n"
	if len(open) > 0 {
		task = fmt.Sprintf("The code, at %s:%d:\n%s\n\nThe open findings there:\n", open[0].File, open[0].Line, open[0].code())
	}
	for i, f := range open {
		task += fmt.Sprintf("%d. %s\n", i+1, f.Title)
	}
	task += "\nThe thread:\n"
	for _, m := range q.Messages {
		task += fmt.Sprintf("\n%s:\n%s\n", map[bool]string{true: "You", false: "A maintainer"}[m.Own], prose(m.Body, longestMessage))
	}
	respondent := agent.Agent[response]{
		Name: "respondent", Tier: agent.Smart, Effort: agent.EffortMedium, Tools: repositoryTools(c), MaxTurns: 6,
		Check: func(r response) error {
			if strings.TrimSpace(r.Reply) == "" || !strings.Contains(squeeze(prose(q.said(), len(q.said()))), squeeze(r.Dismissal)) {
				return errors.New("give a reply, and as a dismissal only words that are in the maintainer's last message, copied exactly")
			}
			if r.Dismissal != "" && len(open) > 1 && (r.Finding < 1 || r.Finding > len(open)) {
				return errors.New("give the number of the finding that is dismissed")
			}
			return nil
		},
	}
	r, err := respondent.Run(ctx, task)
	if err != nil {
		return item, nil, err
	}
	item = delivery.Item{Title: prose(q.said(), longestMatch), Summary: prose(r.Reply, 2*longestProse)}
	body := paragraphs(item.Summary, forge.Text)
	if len(open) > 0 && squeeze(r.Dismissal) != "" {
		dismissed, item.Remark = &open[min(max(r.Finding, 1), len(open))-1], prose(r.Dismissal, longestSummary)
		item.Source, body = dismissed.Title, body+"\n\nDismissed: "+forge.Text(dismissed.Title)+". Later reviews of this repository take your reason into account."
	}
	_, err = flow.Effect(ctx, "reply", q.key(), func(ctx context.Context) (bool, error) { return true, host.Reply(ctx, *c.PR, q.Thread, q.key(), body) })
	return item, dismissed, err
}
