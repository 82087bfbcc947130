package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/repos"
)

// mostAsked bounds one message about strangers' pull requests. The others come with the next look.
const mostAsked = 10

// A watchJob looks at the open pull requests of the aliases that are watched.
type watchJob struct {
	forges.Access
	Interval time.Duration `config:"watch_every"`
}

func (j *watchJob) Every() time.Duration { return j.Interval }

func (j *watchJob) Watching(ctx context.Context) bool {
	aliases, err := repos.All(ctx)
	return err != nil || slices.ContainsFunc(aliases, func(a repos.Alias) bool { return a.Watch }) // Run reports the error
}

func (j *watchJob) Run(ctx context.Context) (delivery.Report, error) {
	aliases, err := repos.All(ctx)
	var report delivery.Report
	for _, a := range aliases {
		if !a.Watch {
			continue
		}
		if failure := j.look(ctx, a, &report); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", a.Name, failure))
		}
	}
	if len(report.Items) > 0 {
		report.Title = "Pull requests from outside wait for your word"
	}
	return report, err
}

// look saves what it has acted on, even if it then fails on another pull request.
func (j *watchJob) look(ctx context.Context, a repos.Alias, report *delivery.Report) error {
	host, open, err := a.OpenPulls(ctx, j.Access)
	stored, loadErr := flow.Load[repos.Seen](ctx, repos.SeenKey(a.Name))
	if err = cmp.Or(err, loadErr); err != nil {
		return err
	}
	before, now := stored[""], repos.Seen{}
	trusted := trustIn(host)
	for _, pr := range open {
		seen, failure := j.lookAt(ctx, a, pr, before[pr.Number], trusted, report)
		now[pr.Number], err = seen, cmp.Or(err, failure)
	}
	if !maps.Equal(before, now) {
		err = errors.Join(err, flow.Save(ctx, repos.SeenKey(a.Name), now, 0))
	}
	return err
}

func (j *watchJob) lookAt(ctx context.Context, a repos.Alias, pr forge.PullRequest, seen repos.SeenPull, trusted trust, report *delivery.Report) (repos.SeenPull, error) {
	last, err := loadPull(ctx, digest(repos.Identity(pr.CloneURL)), pr.Number)
	if err != nil {
		return seen, err
	}
	// A head that was reviewed by hand, or before it was reopened, costs nothing and may still need posting.
	if reviewed := last != nil && last.Draft.PR.Head == pr.Head; !pr.Draft && seen.Head != pr.Head && (!reviewed || a.Post) {
		member, err := trusted(ctx, pr, pr.Author)
		args := pullArguments(a, pr)
		switch {
		case recoverable(err): // any other refusal to tell leaves it to the owner
			return seen, err
		case member:
			if err := flow.Queue(ctx, "review-pull", args...); err != nil {
				return seen, err
			}
		case len(report.Items) == mostAsked:
			return seen, nil
		default:
			// The word holds for this head alone, or a later push could spend the budget or run code.
			report.Items = append(report.Items, delivery.Item{
				Title: pr.Title, URL: pr.URL, Source: fmt.Sprintf("%s by %s", pr, pr.Author),
				Buttons: []delivery.Button{{Label: "Review", Flow: "review-pull", Args: slices.Concat([]string{"--head", pr.Head}, args)}},
			})
		}
		seen.Head = pr.Head
	}
	if !a.Post || last == nil || len(last.Draft.Findings)+len(last.Draft.Closed) == 0 {
		return seen, nil
	}
	questions, err := unanswered(ctx, j.For(pr.CloneURL), pr, trusted)
	var ids []string
	for _, q := range questions {
		ids = append(ids, q.key())
	}
	if err != nil || len(ids) == 0 || seen.Replies == digest(ids...) {
		return seen, err
	}
	seen.Replies = digest(ids...)
	return seen, flow.Queue(ctx, "review-answer", "--", pr.URL)
}

func pullArguments(a repos.Alias, pr forge.PullRequest) []string {
	return []string{"--alias", a.Name, fmt.Sprint("--post=", a.Post), fmt.Sprint("--prove=", a.Prove), "--", pr.URL}
}

// A trust says whether an account may push to a pull request's repository.
type trust func(ctx context.Context, pr forge.PullRequest, login string) (bool, error)

// trustIn asks the forge once for each account.
func trustIn(host forge.Forge) trust {
	known := map[string]bool{}
	return func(ctx context.Context, pr forge.PullRequest, login string) (bool, error) {
		if may, asked := known[login]; asked {
			return may, nil
		}
		may, err := host.MayWrite(ctx, pr.Repository, login)
		if err == nil {
			known[login] = may
		}
		return may, err
	}
}

// A pullJob is the review of a watched pull request, which reads only what is new.
type pullJob struct {
	job
	Alias string `flag:"alias" help:"the repository's name"`
	Head  string `flag:"head" help:"review nothing but this commit"`
}

func (j *pullJob) Run(ctx context.Context) (delivery.Report, error) {
	alias, err := repos.Find(ctx, j.Alias)
	if err != nil {
		return delivery.Report{}, err
	}
	if alias != nil {
		j.testCmd = alias.TestCmd
	}
	request := j.request(ctx)
	request.Scheduled, request.OnlyHead = true, j.Head
	return j.review(ctx, request)
}
