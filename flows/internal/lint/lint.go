package lint

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/testrun"
)

const longestMessage = 400

// A Report is what the linters made of a tree. None of its lists is nil.
type Report struct {
	// Linters names those that ran.
	Linters []string `json:"linters"`
	// Missing has an entry for each that could not run, as in "ruff: it is not installed".
	Missing []string `json:"missing"`
	// Findings are in the order of their files and lines.
	Findings []Finding `json:"findings"`
}

// A Finding is what a linter reports about a line of one of the tree's files.
type Finding struct {
	Linter  string `json:"linter"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Run lints a whole tree, in one sandbox command, or in none if no linter applies.
// A linter that fails is part of the Report. An error is one of the sandbox or of git.
func Run(ctx context.Context, repo *testrun.Repo, tree git.Tree) (Report, error) {
	report := Report{Linters: []string{}, Missing: []string{}, Findings: []Finding{}}
	paths, err := repo.Snapshots.List(ctx, tree)
	if err != nil {
		return report, err
	}
	passes, err := plan(ctx, repo.Snapshots.View(tree), paths)
	if err != nil || len(passes) == 0 {
		return report, err
	}
	ran, err := repo.Run(ctx, tree, testrun.Script{Text: script(passes), Env: []string{"NO_COLOR=1"}})
	if err != nil {
		return report, err
	}
	for i, p := range passes {
		findings, fault := p.read(ran.Result, i, paths)
		if fault != "" {
			report.Missing = append(report.Missing, p.String()+": "+snip.Line(fault, longestMessage))
		} else if !slices.Contains(report.Linters, p.name) {
			report.Linters = append(report.Linters, p.name)
		}
		report.Findings = append(report.Findings, findings...)
	}
	slices.SortFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Linter, b.Linter), cmp.Compare(a.Message, b.Message))
	})
	report.Findings = slices.Compact(report.Findings)
	return report, nil
}

// A pass is one linter's run in one folder.
type pass struct {
	linter
	dir string
}

func (p pass) String() string {
	if p.dir == "." {
		return p.name
	}
	return p.name + " in " + p.dir
}

// script leaves each pass's output and exit code in files named for its place in the list.
func script(passes []pass) string {
	var text strings.Builder
	for i, p := range passes {
		dir := snip.Shell("./" + p.dir)
		fmt.Fprintf(&text, `(cd %s && PATH="$PWD/node_modules/.bin:%s/node_modules/.bin:$PATH" && %s) </dev/null >%[4]s.out 2>%[4]s.err; echo $? >%[4]s.code`+"\n",
			dir, sandbox.WorkDir, p.command, fmt.Sprint(sandbox.OutDir, "/", i))
	}
	return text.String()
}

// read returns the findings of the pass at a place in the script, or why it has none to give.
func (p pass) read(r sandbox.Result, place int, paths []string) (findings []Finding, fault string) {
	file := func(kind string) string { return strings.TrimSpace(string(r.Files[fmt.Sprint(place, ".", kind)])) }
	code, out, errs := file("code"), file("out"), file("err")
	switch {
	case code == "" && r.Stopped != "":
		return nil, fmt.Sprintf("the sandbox stopped at its %s limit", r.Stopped)
	case code == "":
		output := strings.TrimSpace(r.Output)
		return nil, "it did not start: " + output[max(0, len(output)-longestMessage/2):]
	case code == "127" || strings.Contains(errs, "no such command: `clippy`"):
		return nil, "it is not installed"
	}
	for _, f := range p.parse(out, errs) {
		name, absolute := strings.CutPrefix(f.File, sandbox.WorkDir+"/")
		if !absolute {
			name = path.Join(p.dir, name)
		}
		if _, ours := slices.BinarySearch(paths, name); ours {
			findings = append(findings, Finding{p.name, name, max(f.Line, 1), snip.Line(f.Message, longestMessage)})
		}
	}
	if code != "0" && len(findings) == 0 {
		return nil, cmp.Or(errs, out, "it exited with "+code)
	}
	return findings, ""
}
