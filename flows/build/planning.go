package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/spec"
	"aiflow/flows/build/internal/stages"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/repos"
)

const plannedTimeout = 6 * time.Hour

// planning are the flags of a build with stages.
type planning struct {
	Plan      bool      `flag:"plan" help:"write a spec, an architecture and a plan first, and prove that the app runs; with no --repo it is a new repository"`
	PRD       flow.File `flag:"prd" help:"build what this Markdown or text file describes; implies --plan"`
	Deploy    bool      `flag:"deploy" help:"with --plan, start the new app in containers, on the loopback interface"`
	RepoGiven bool      `given:"repo"`
}

func (j *job) planned() bool { return j.Plan || j.PRD.Name != "" }

// prd returns "" if there is none. Chat gives any attachment to the first file flag.
func (j *job) prd() (string, error) {
	file := j.PRD
	if j.fromChat() {
		file = j.Patch
	}
	if file.Name == "" {
		return "", nil
	}
	text, err := spec.ReadPRD(file.Data)
	if err != nil {
		return "", fmt.Errorf("%s cannot be taken as a PRD: %w", filepath.Base(file.Name), err)
	}
	return text, nil
}

func (j *job) checkPlanning() error {
	prd, err := j.prd()
	switch {
	case err != nil:
		return err
	case j.ShowContext || j.Patch.Name != "" && !j.fromChat():
		return errors.New("--plan and --prd go with neither --patch nor --show-context")
	case prd == "" && strings.TrimSpace(j.Task) == "":
		return errors.New(`say what to build, as in build --plan "a todo app with login", or give a PRD`)
	case j.Deploy && (j.Alias != "" || j.RepoGiven && !j.Apply):
		return errors.New("--deploy starts the app from a folder: name no repository, or give --repo with --apply")
	case j.Ref != "" && j.Alias == "" && !j.RepoGiven && !j.fromChat():
		return errors.New("--ref needs a repository: give --repo or --alias")
	case j.RepoGiven && j.Alias == "":
		return j.checkRepo()
	}
	return nil
}

// plannedOrder takes the first word from chat for an alias only if it is one.
func (j *job) plannedOrder(ctx context.Context) (o order, err error) {
	alias, task := j.request()
	if alias != j.Alias {
		known, err := repos.Lookup(ctx, alias)
		if err != nil {
			return o, err
		} else if known == nil {
			alias, task = "", strings.TrimSpace(j.Task)
		}
	}
	prd, err := j.prd()
	o = order{Task: strings.TrimSpace(task + "\n\n" + prd), Mode: j.Mode, Waivers: gate.Waivers(j.waivers)}
	switch {
	case err != nil:
	case o.Task == "":
		err = flow.Misuse(fmt.Errorf("say what to build in %s, or attach a PRD", alias))
	case alias != "" && j.Deploy:
		err = flow.Misuse(fmt.Errorf("--deploy starts only a new app, and %s is a repository of yours", alias))
	case alias != "" || j.RepoGiven:
		o.Target, err = j.locate(ctx, alias)
	default:
		o.Target = target{App: &newApp{Name: "a new app", Run: flow.RunID(ctx)}, AtCommit: true, TestCmd: j.TestCmd}
	}
	return o, err
}

func (j *job) runPlanned(ctx context.Context) (delivery.Report, error) {
	if err := j.crewSettings(j.Mode).Ready(ctx); err != nil {
		return delivery.Report{}, err
	}
	engine, err := j.engine(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	b, err := j.begin(ctx, j.plannedOrder)
	if err != nil {
		return delivery.Report{}, err
	}
	defer b.close()
	o, err := b.stage(ctx, stages.Input{Yes: j.Yes, Deploy: j.Deploy})
	if err != nil {
		return delivery.Report{}, err
	}
	p := crew.Outcome{Verdict: o.Verdict, Rounds: o.Rounds}
	if !o.Approved {
		p.Ending = crew.Stopped
	}
	apply := j.Apply || b.Target.App != nil
	if b.flaw = o.Flaw(); apply && j.Yes && o.Approved && o.Verdict.Passed && b.flaw != "" {
		apply = false
		b.notes = append(b.notes, fmt.Sprintf("--yes did not apply the change, because %s. To take it as it is, press Apply, or run `aiflow build-apply %s`.", b.flaw, flow.RunID(ctx)))
	}
	s, err := b.conclude(ctx, p, apply)
	if err != nil {
		return delivery.Report{}, err
	}
	s.planned = &planned{Outcome: o}
	if err := s.planned.deploy(ctx, engine, s, j.Deploy); err != nil {
		return delivery.Report{}, err
	}
	return s.report(), keepScorecard(ctx, o)
}

// stage runs the stages. The spec then takes the place of the request, for a commit's
// message and for any revision.
func (b *build) stage(ctx context.Context, c stages.Input) (o stages.Outcome, err error) {
	if err := b.prepare(ctx); err != nil {
		return o, err
	}
	if c.Folder, err = flow.Folder(ctx, "reviews"); err != nil {
		return o, err
	}
	c.Request, c.Crew, c.Baseline, c.Background, c.Judge = b.Task, b.crew(), b.baseline, b.background, b.judge
	c.Probe = b.probe
	if c.Place = "in " + b.Target.name(); b.Target.App != nil {
		c.Place = "in a new repository"
	}
	if o, err = stages.Run(ctx, c); err != nil || o.Spec.Title == "" {
		return o, err
	}
	b.Task, b.notes = snip.Line(o.Spec.Title, 200)+"\n\n"+o.Spec.Markdown(), append(b.notes, o.Notes...)
	if app := b.Target.App; app != nil {
		app.Name = o.Spec.Name
	}
	return o, nil
}
