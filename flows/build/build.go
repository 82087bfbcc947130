// Package build changes a repository, and lets nothing through that a sandbox has
// not proved.
//
// A build copies the repository into a snapshot, records how its tests do, and has a
// crew of agents change the snapshot until the gate passes. The owner's files change
// only on --apply or the Apply button, and then by exactly the patch that was tested.
// With --plan, the stages come before and after that same loop.
package build

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/sandbox"
)

//go:embed prompts
var prompts embed.FS

// Flow returns the build, with the commands that its buttons start.
func Flow() flow.Flow {
	return flow.Flow{
		Name: "build", Help: "Change a repository, and prove the change by its tests in a sandbox", Prompts: prompts,
		New: func() flow.Job { return &job{settings: defaults(), Repo: "."} }, Storage: storage(), Retain: retain,
		Commands: []flow.Flow{
			{Name: "build-apply", Help: "Commit a build that passed to a new branch", Hidden: true, New: func() flow.Job { return &applyJob{} }},
			{Name: "build-discard", Help: "Discard a build", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &discardJob{} }},
			{Name: "build-revise", Help: "Revise a build's change", Role: flow.Reply, Hidden: true, New: func() flow.Job { return &reviseJob{settings: defaults()} }},
			{Name: "build-waive", Help: "Grant the waiver that a build's change needs", Hidden: true, New: func() flow.Job { return &waiveJob{settings: defaults()} }},
			{Name: "scorecard", Help: "Scorecard", Role: flow.Panel, New: func() flow.Job { return &scorecardJob{} }},
			sandbox.Doctor(),
		},
	}
}

const longestTask = 100_000

type job struct {
	Task  string    `arg:"TASK,optional" ask:"What should be built?" help:"the change to make, or with --plan the app; in chat, after the repository's alias"`
	Repo  flow.Path `flag:"repo" help:"the repository or folder, which may be new"`
	Alias string    `flag:"alias" choices:"repos list" help:"the repository, by its name"`
	Ref   string    `flag:"ref" help:"start from this commit, and not from the files as they are"`
	Patch flow.File `flag:"patch" help:"put this patch through the gate, with no model"`
	planning
	Apply bool `flag:"apply" help:"if the gate passes, write the change; with an alias, commit it to a new branch"`
	Yes   bool `flag:"yes" help:"answer approvals with yes; it grants no waiver"`
	waivers
	TestCmd     string `flag:"test-cmd" local:"true" help:"run the tests with this command"`
	ShowContext bool   `flag:"show-context" help:"only print the code that is retrieved for the task; needs no model"`
	AliasGiven  bool   `given:"alias"`
	settings
}

type waivers struct {
	Refactor         bool `flag:"refactor" help:"waive the rule that a test must fail without the change"`
	AllowTestChanges bool `flag:"allow-test-changes" help:"accept edits to existing tests"`
}

func (j *job) NeedsConfirm() bool { return !j.ShowContext }

// fromChat rests on core, which gives a remote command no path.
func (j *job) fromChat() bool { return j.Repo == "" }

// request splits off the alias that a task from chat begins with.
func (j *job) request() (alias, task string) {
	task = strings.TrimSpace(j.Task)
	if !j.fromChat() || j.Alias != "" || j.AliasGiven || task == "" {
		return j.Alias, task
	}
	first := strings.Fields(task)[0]
	return strings.TrimRight(first, ":,"), strings.TrimSpace(task[len(first):])
}

func (j *job) Validate() error {
	alias, task := j.request()
	switch patched := j.Patch.Name != ""; {
	case len(task) > longestTask:
		return fmt.Errorf("the task is longer than the limit of %d bytes", longestTask)
	case j.planned():
		return cmp.Or(j.checkPlanning(), j.check())
	case j.Deploy:
		return errors.New("--deploy starts an app that --plan or --prd has built: give one of those too")
	case j.fromChat() && j.AliasGiven && alias == "":
		return errors.New("choose a repository, or --plan for a new app")
	case j.fromChat() && j.AliasGiven && task == "" && !patched:
		return errors.New("the task is missing: say what to change, or attach a patch")
	case j.fromChat() && (alias == "" || task == "" && !patched):
		return errors.New("give a repository and a task: /build ALIAS task. /repos lists the aliases")
	case task == "" && !patched:
		return errors.New(`the task is missing: give one, as in build "add a --verbose flag", or --patch FILE`)
	case j.ShowContext && (patched || j.Apply):
		return errors.New("--show-context changes nothing, and takes neither --patch nor --apply")
	case alias == "":
		return cmp.Or(j.checkRepo(), j.check())
	}
	return j.check()
}

// checkRepo passes a folder that is not there: it may be new, or on the machine that will build.
func (j *job) checkRepo() error {
	info, err := os.Stat(string(j.Repo))
	if errors.Is(err, os.ErrNotExist) && !j.ShowContext {
		return nil
	} else if err != nil {
		return fmt.Errorf("--repo: %w", err)
	}
	if !info.IsDir() {
		return fmt.Errorf("--repo: %s is a file: give its folder", j.Repo)
	}
	for _, wide := range []string{os.Getenv("HOME"), "/"} {
		if other, err := os.Stat(wide); err == nil && os.SameFile(info, other) {
			return fmt.Errorf("--repo: a model would see all of %s: give one project's folder", j.Repo)
		}
	}
	return nil
}

// Policy keeps retrieved code out of chat.
func (j *job) Policy() flow.Policy {
	if j.ShowContext {
		return flow.Policy{NoSend: true}
	}
	alias, _ := j.request()
	p := j.policy(place(alias, string(j.Repo)))
	if j.planned() {
		p.WaitAtCap, p.Timeout = true, plannedTimeout
	}
	return p
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	if j.ShowContext {
		return j.showContext(ctx)
	}
	if j.planned() {
		return j.runPlanned(ctx)
	}
	alias, task := j.request()
	if j.Patch.Name == "" {
		if err := j.crewSettings(j.Mode).Ready(ctx); err != nil {
			return delivery.Report{}, err
		}
	}
	b, err := j.begin(ctx, func(ctx context.Context) (order, error) {
		t, err := j.locate(ctx, alias)
		return order{Target: t, Task: task, Mode: j.Mode, Waivers: gate.Waivers(j.waivers)}, err
	})
	if err != nil {
		return delivery.Report{}, err
	}
	defer b.close()
	var p crew.Outcome
	if j.Patch.Name != "" {
		p, err = b.takePatch(ctx, j.Patch.Data)
	} else {
		p, err = b.work(ctx)
	}
	if err != nil {
		return delivery.Report{}, err
	}
	return b.report(ctx, p, j.Apply)
}
