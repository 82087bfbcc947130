package review

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/review/internal/change"
)

//go:embed prompts
var prompts embed.FS

// Flow returns the review, with the commands that its buttons start.
func Flow() flow.Flow {
	return flow.Flow{
		Name: "review", Help: "Review uncommitted changes, a ref, a range, a pull request or a diff", Prompts: prompts,
		New:     func() flow.Job { return new(newJob()) },
		Storage: []flow.Storage{{Folder: "prove", Tidy: tidyTestEnvs}},
		Commands: []flow.Flow{
			{Name: "review-dismiss", Help: "Dismiss a finding for good", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &dismissJob{} }},
			{Name: "review-post", Help: "Post a finished review to its pull request", Hidden: true, New: func() flow.Job { return &postJob{} }},
			{Name: "review-pull", Help: "Review what is new in a pull request", Hidden: true, New: func() flow.Job { return &pullJob{job: newJob()} }},
			{Name: "review-answer", Help: "Answer the replies on a pull request", Hidden: true, New: func() flow.Job { return &answerJob{} }},
			{Name: "review-update", Help: "Close a pull request's dismissed findings", Hidden: true, New: func() flow.Job { return &updateJob{} }},
			{Name: "review-watch", Help: "Watching pull requests", Role: flow.Watcher, Hidden: true, New: func() flow.Job { return &watchJob{Interval: 2 * time.Minute} }},
		},
	}
}

func newJob() job {
	return job{Repo: ".", Rules: []string{"AGENTS.md", "CLAUDE.md"}, BatchChars: 40_000}
}

type job struct {
	forges.Access
	sandbox.Settings
	Target string    `arg:"REF|PR-URL|ALIAS,optional" help:"a commit, a range, a pull request or a named repository; without it, what is uncommitted"`
	Repo   flow.Path `flag:"repo" help:"the repository"`
	Staged bool      `flag:"staged" local:"true" help:"review only what is staged"`
	File   flow.File `flag:"file" help:"review this whole file"`
	Diff   flow.File `flag:"diff" help:"review this diff, or with - the one on stdin"`
	FailOn severity  `flag:"fail-on" config:"fail_on" help:"exit with 1 on a finding this severe (blocker, major, minor or info), or an incomplete review"`
	Format format    `flag:"format" local:"true" help:"print sarif, or github for annotations"`
	Post   bool      `flag:"post" help:"write the review to the pull request"`
	Prove  bool      `flag:"prove" help:"try to reproduce each serious finding with a test, and run the linters, in the sandbox"`
	// A pre-commit hook is told by this which index is about to be committed.
	IndexFile  string   `env:"GIT_INDEX_FILE"`
	Rules      []string `config:"rules"`
	BatchChars int      `config:"batch_chars"`

	// testCmd is that of a watched pull request's alias.
	testCmd string
}

type format string

func (format) Choices() []string { return []string{"text", "sarif", "github"} }

func (j *job) Validate() error {
	sources := 0
	for _, given := range []bool{j.Staged, j.File.Name != "", j.Diff.Name != ""} {
		if given {
			sources++
		}
	}
	switch {
	case sources > 1:
		return errors.New("give only one of --staged, --file and --diff")
	case j.BatchChars < 2000:
		return errors.New("review.batch_chars must be at least 2000")
	case j.Post:
		return j.checkPost()
	}
	return nil
}

func (j *job) NeedsConfirm() bool { return j.Post }

// Policy has reviews that run code take turns, and hold up nothing else.
func (j *job) Policy() flow.Policy {
	if !j.Prove {
		return flow.Policy{Lock: pullLock(j.Access, j.Target)}
	}
	return flow.Policy{Lock: "prove", Apart: true, Timeout: time.Hour}
}

// openSandbox returns nil without --prove.
func (j *job) openSandbox(ctx context.Context) (*sandbox.Sandbox, error) {
	if !j.Prove {
		return nil, nil
	}
	box, err := sandbox.Open(ctx, j.Settings, flow.PrivatePaths(ctx))
	if err != nil {
		return nil, flow.Misuse(fmt.Errorf("--prove runs code only in a sandbox: %w", err))
	}
	return box, nil
}

func (j *job) request(ctx context.Context) change.Request {
	given := func(f flow.File) *flow.File {
		if f.Name == "" {
			return nil
		}
		return &f
	}
	return change.Request{
		Target: j.Target, Dir: string(j.Repo), Staged: j.Staged, File: given(j.File), Diff: given(j.Diff),
		Scheduled: flow.Scheduled(ctx), Forges: j.Access, IndexFile: j.IndexFile,
	}
}

// asMisuse marks a mistake in the input or the setup as wrong usage, which a script can tell from a finding.
func asMisuse(err error) error {
	if errors.Is(err, change.ErrInput) || errors.Is(err, git.ErrMissing) {
		return flow.Misuse(err)
	}
	return err
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) { return j.review(ctx, j.request(ctx)) }

func (j *job) review(ctx context.Context, request change.Request) (delivery.Report, error) {
	box, err := j.openSandbox(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	// Only its name gives away the passwords of a file such as .env, whose copy stays with the run.
	if err := flow.HideSecretsOf(ctx, func(visit func(string, []byte) error) error { return visit(j.File.Name, j.File.Data) }); err != nil {
		return delivery.Report{}, err
	}
	memory, err := recall(ctx, request)
	if err != nil {
		return delivery.Report{}, err
	}
	request.Since, request.Backlog, request.Room = memory.Since, memory.Backlog, readable(ctx)
	request.Reviewed = memory.earlierHeads()
	flow.Progress(ctx, "reading the change")
	c, err := flow.Step(ctx, "collect", request.Since, func(ctx context.Context) (change.Change, error) {
		c, err := change.Collect(ctx, request)
		return c, asMisuse(err)
	})
	if err != nil {
		return delivery.Report{}, err
	}
	c.Forges = j.Access
	c.ReportMasked()
	memory.rewind(c)
	c.Files = append(c.Files, memory.stillUnread(c)...)
	var env testEnv
	proving := j.Prove && len(c.Files) > 0
	if proving {
		if env, err = openTestEnv(ctx, box, c, memory.Key, j.testCmd); err != nil {
			return delivery.Report{}, err
		}
	}
	plan, found, err := j.read(ctx, &c, memory, request.Room)
	if err != nil {
		return delivery.Report{}, err
	}
	result := conclude(c, plan, found, memory.Dismissed)
	if proving {
		if err := env.prove(ctx, c, &result); err != nil {
			return delivery.Report{}, err
		}
	}

	var backlog map[string]change.BacklogEntry
	if c.PR != nil || request.Scheduled && c.HeadCommit != "" {
		backlog = result.backlog(c, found, request.Scheduled)
	}
	if c.PR == nil && backlog != nil {
		if err := memory.advance(ctx, c.HeadCommit, backlog); err != nil {
			return delivery.Report{}, err
		}
	}
	r := result.report(c, memory.Key)
	unasked := found.consulted == 0 && len(plan.Batches) > 0
	r.Missed = result.fails(j.FailOn) || unasked || request.Scheduled && found.unreachable != nil
	// With nothing to show, the run fails, so that it can be retried. It then saves nothing.
	var failure error
	// So does that of a watched pull request, which no later one may come to finish.
	if len(result.Findings) == 0 && (unasked || request.Scheduled && result.reviewed() == 0) || request.Scheduled && c.PR != nil {
		failure = found.unreachable
	}
	if c.PR != nil && failure == nil {
		d := newDraft(c, result, memory)
		if err := errors.Join(memory.savePull(ctx, pull{Draft: d, Backlog: backlog, Posted: j.Post}), j.offer(ctx, d, memory.Dismissed, &r)); err != nil {
			return delivery.Report{}, err
		}
	}
	switch j.Format {
	case "sarif":
		r.Raw, err = result.sarif()
	case "github":
		r.Raw = result.annotations()
	}
	return r, cmp.Or(failure, err)
}
