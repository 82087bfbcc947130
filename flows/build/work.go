package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/sweep"
	"aiflow/flows/internal/testrun"
)

// An order is what the owner asked for. A later run that goes on with a change has the same.
type order struct {
	Target  target       `json:"target"`
	Task    string       `json:"task"`
	Mode    mode         `json:"mode"`
	Waivers gate.Waivers `json:"waivers"`
	// Base is the snapshot that the change is judged against.
	Base git.Tree `json:"base"`
}

// A build is an order at work.
type build struct {
	*settings
	order
	space    *workspace.Space
	baseline testrun.Baseline
	log      strings.Builder
	notes    []string
	// flaw is what the stages know against a change that the gate may pass.
	flaw string
}

// begin refuses without a sandbox or git, before anything is fetched or paid for.
func (s *settings) begin(ctx context.Context, take func(context.Context) (order, error)) (*build, error) {
	box, err := sandbox.Open(ctx, s.Settings, flow.PrivatePaths(ctx))
	if err == nil {
		err = git.Installed()
	}
	if err != nil {
		return nil, flow.Misuse(err)
	}
	b := &build{settings: s}
	if b.order, err = take(ctx); err != nil {
		return nil, err
	}
	snapshots, dir, err := openStorage(ctx, b.Target)
	if err != nil {
		return nil, err
	}
	copyBase := func(ctx context.Context) (git.Tree, error) { return b.Target.copyInto(ctx, snapshots) }
	if b.Base == "" {
		b.Base, err = flow.Step(ctx, "snapshot", b.Target, func(ctx context.Context) (git.Tree, error) {
			flow.Progress(ctx, "copying "+b.Target.name())
			return copyBase(ctx)
		})
		if err != nil {
			return nil, fmt.Errorf("copy %s: %w", b.Target.name(), err)
		}
	}
	scratch, err := openScratch(ctx)
	b.space = workspace.New(&testrun.Repo{
		Box: box, Snapshots: snapshots, Cache: filepath.Join(dir, "cache"), Scratch: scratch, TestCmd: b.Target.TestCmd,
		Progress: func(status string) { flow.Progress(ctx, "[gate] "+status) },
	}, b.Base, copyBase)
	b.space.History = b.Target.history()
	if err != nil {
		return b, err
	}
	return b, b.space.HideSecrets(ctx)
}

func (b *build) close() { _ = sweep.Remove(b.space.Repo.Scratch) } // or housekeeping sweeps it up

func (b *build) record(heading, text string) {
	fmt.Fprintf(&b.log, "== %s\n%s\n\n", heading, strings.TrimRight(text, "\n"))
}

func (b *build) judge(ctx context.Context) (gate.Verdict, error) {
	v, err := workspace.Look(ctx, b.space, "gate", b.Waivers, func(ctx context.Context) (gate.Verdict, error) {
		return gate.Judge(ctx, b.space.Repo, b.baseline, b.space.Tree, b.Waivers)
	})
	if err != nil {
		return v, err
	}
	status := "passes: " + testsOf(v)
	if !v.Passed {
		status = "refuses: " + strings.Join(v.Reasons, " ")
	}
	flow.Progress(ctx, "[gate] "+snip.Middle(status, 300))
	b.record("the gate "+status, v.Output)
	return v, nil
}

// takePatch puts a patch that was made elsewhere through the gate.
func (b *build) takePatch(ctx context.Context, patch []byte) (crew.Outcome, error) {
	_, err := workspace.Change(ctx, b.space, "take patch", "", func(ctx context.Context) (git.Tree, bool, error) {
		tree, err := b.space.Repo.Snapshots.Apply(ctx, b.Base, patch)
		if errors.Is(err, git.ErrPatch) {
			err = flow.Misuse(err)
		}
		return tree, true, err
	})
	if err != nil {
		return crew.Outcome{}, err
	}
	return b.judgeAlone(ctx)
}

func (b *build) judgeAlone(ctx context.Context) (p crew.Outcome, err error) {
	if err = b.recordBaseline(ctx); err == nil {
		p.Verdict, err = b.judge(ctx)
	}
	return p, err
}

// work has the crew carry out the task, from the tree as it stands.
func (b *build) work(ctx context.Context) (crew.Outcome, error) {
	if err := b.prepare(ctx); err != nil {
		return crew.Outcome{}, err
	}
	background, err := b.describeRepository(ctx, min(b.listedLines(), shortListing))
	if err != nil {
		return crew.Outcome{}, err
	}
	probe := func(ctx context.Context) (*gate.Findings, error) { return b.probe(ctx, b.Base, b.baseline.Suite) }
	return b.crew().Work(ctx, crew.Assignment{Task: b.Task, Base: b.Base, Background: background, Judge: b.judge, Probe: probe})
}

func (b *build) crew() *crew.Crew {
	return &crew.Crew{
		Settings: b.crewSettings(b.order.Mode), Space: b.space, Retrieve: b.retrieve, Map: b.mapCode, Log: b.record,
		Learn: func(ctx context.Context, note string) error { return learn(ctx, b.Target, note) },
	}
}

// shortListing is the lines of files that a crew is shown beside its map.
const shortListing = 30

func (b *build) listedLines() int { return b.crewSettings(b.order.Mode).Chars / 500 }

// background is what the stages are told of the repository.
func (b *build) background(ctx context.Context) (string, error) {
	return b.describeRepository(ctx, b.listedLines())
}

func (b *build) describeRepository(ctx context.Context, listed int) (string, error) {
	listing, err := b.space.Listing(ctx, ".", listed)
	if err != nil {
		return "", err
	}
	learned, err := recallNotes(ctx, b.Target)
	lines := append([]string{"Files:\n" + listing, ""}, describeSuite(b.baseline.Suite)...)
	if b.Waivers.Refactor {
		lines = append(lines, "The owner has waived the rule that a test must fail without the change.")
	}
	if b.Waivers.AllowTestChanges {
		lines = append(lines, "The owner allows edits to existing tests where the task needs them.")
	}
	for _, note := range learned {
		lines = append(lines, "An earlier build noted: "+note)
	}
	return strings.Join(lines, "\n"), err
}

func describeSuite(s testrun.Suite) []string {
	var failing []string
	for _, test := range s.Tests {
		if test.Status == testrun.Failed {
			failing = append(failing, test.Name)
		}
	}
	lines := []string{fmt.Sprintf("It had %d tests before the change.", len(s.Tests))}
	if s.Command != "" {
		lines = append(lines, "They run with: "+s.Command)
	}
	if len(failing) > 0 {
		lines = append(lines, "These failed already: "+some(failing))
	}
	if s.Fault != "" {
		lines = append(lines, "Not all of that worked: "+snip.Middle(s.Fault, 1000))
	}
	return lines
}
