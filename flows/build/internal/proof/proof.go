package proof

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof/endpoints"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/testrun"
)

// A Report says what was tried.
type Report struct {
	// Faults are sentences that say what to fix. With none, the app is proved.
	Faults []string `json:"faults"`
	// BuildFailed says that the build did not end well.
	BuildFailed bool `json:"build_failed,omitempty"`
	// Output is what the commands and the server printed. It is bounded.
	Output string `json:"output,omitempty"`
	// Calls are in the order in which they were made. They leave out those that had to
	// be refused, and reads that only looked for a change.
	Calls []endpoints.Call `json:"calls,omitempty"`
	Pages []Page           `json:"pages,omitempty"`
	// KeptPrivate has the private tables whose data a user was shown, and a second user was not.
	KeptPrivate []string `json:"kept_private,omitempty"`
	// Examples are those of the blueprint that worked, with what each really printed.
	Examples []blueprint.Example `json:"examples,omitempty"`
	// Untried has a sentence for each endpoint or page that was not tried, with the reason.
	Untried []string `json:"untried,omitempty"`
}

// Actions counts the pages whose main action worked.
func (r Report) Actions() (n int) {
	for _, page := range r.Pages {
		if page.Acted {
			n++
		}
	}
	return n
}

// A Page is one that was loaded.
type Page struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Acted says that its main action was carried out, and worked.
	Acted bool `json:"acted,omitempty"`
	// Screenshot is a PNG from before that. It is left out once those before it come to 4 MiB.
	Screenshot []byte `json:"screenshot,omitempty"`
}

// Run builds the tree with these commands, of which it leaves out Install, and then tries all
// that the blueprint has: examples, endpoints and pages.
func Run(ctx context.Context, repo *testrun.Repo, tree git.Tree, b blueprint.Blueprint, commands blueprint.Commands) (Report, error) {
	return run(ctx, repo, tree, order{b, commands, defaultTimeouts()})
}

// An order is what the guest is to do.
type order struct {
	Blueprint blueprint.Blueprint
	Commands  blueprint.Commands
	Timeouts  timeouts
}

// timeouts are how long each thing may take. The sandbox's time limit bounds the build, and the whole.
type timeouts struct{ Command, Start, Call, Page time.Duration }

func defaultTimeouts() timeouts {
	return timeouts{Command: 3 * time.Minute, Start: 90 * time.Second, Call: 15 * time.Second, Page: 30 * time.Second}
}

// A progress is the report so far. The guest saves it before each step, in case a limit ends that.
type progress struct {
	Report
	// Step ends the sentence "It was stopped while", and is "" once all is done.
	Step string `json:"step"`
}

const (
	building = "building"

	// orderFile travels in the tree, since a blueprint may be too large for the environment or a command line.
	orderFile = ".aiflow-proof.json"
	// These are in the sandbox's OutDir. begunFile tells that the dependencies were installed.
	begunFile, progressFile = "begun", "progress.json"

	guestScript = findPostgres + ": >" + sandbox.OutDir + "/" + begunFile + "\nexec " + sandbox.SelfPath + " " + guestArgument
)

func run(ctx context.Context, repo *testrun.Repo, tree git.Tree, o order) (Report, error) {
	data, err := json.Marshal(o)
	if err != nil {
		return Report{}, err
	}
	if tree, err = repo.Snapshots.Write(ctx, tree, map[string][]byte{orderFile: data}); err != nil {
		return Report{}, fmt.Errorf("prepare the proof: %w", err)
	}
	ran, err := repo.Run(ctx, tree, testrun.Script{Text: guestScript, Self: true})
	if err != nil {
		return Report{}, fmt.Errorf("run the proof: %w", err)
	}
	return reportOf(ran.Result)
}

// reportOf passes only what the guest saw through to its end.
func reportOf(r sandbox.Result) (Report, error) {
	_, begun := r.Files[begunFile]
	saved, started := r.Files[progressFile]
	var p progress
	whole := json.Unmarshal(saved, &p) == nil && p.Step == ""
	p.Step = cmp.Or(p.Step, "installing or running the project")
	said := strings.TrimSpace(r.Output)
	switch {
	case whole && r.ExitCode == 0:
		return p.Report, nil
	case r.Stopped != "":
		p.BuildFailed = p.Step == building
		limit := said[strings.LastIndex(said, "\n")+1:]
		p.Faults = append(p.Faults, fmt.Sprintf("The sandbox cut the proof short while %s. Either the app takes too much, or the owner must raise the limit: %s", p.Step, limit))
	case !begun:
		p.Faults = append(p.Faults, "The dependencies could not be installed: fix the manifest, as the output says.")
	case !started:
		return Report{}, fmt.Errorf("the proof needs aiflow's own program, which does not run in this sandbox (status %d): %s", r.ExitCode, snip.Ends(said, logBytes))
	default:
		p.Faults = append(p.Faults, fmt.Sprintf("The proof ended with status %d while %s: a command must not end processes other than its own.", r.ExitCode, p.Step))
	}
	p.Output = strings.TrimSpace(p.Output + "\n" + snip.Ends(said, logBytes))
	return p.Report, nil
}
