package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"aiflow/core/text/lazy"
	"aiflow/evals/internal/harness"
	"aiflow/flows"
)

// The measures on AACR-Bench.
const (
	linePrecision = "precision by lines"
	lineRecall    = "recall by lines"
	samePrecision = "precision by lines and meaning"
	sameRecall    = "recall by lines and meaning"
	incomplete    = "incomplete reviews"
)

const aacrHelp = "score the pull requests of AACR-Bench, from your copy of it in this `folder`"

// A benchmark is the user's copy of AACR-Bench, and the flags that go with it.
type benchmark struct {
	dir, clones, findings, judgeModel string
	rescore, noJudge                  bool
}

func aacrGate() harness.Gate {
	b := &benchmark{}
	return harness.Gate{
		Name:     "review",
		Flows:    append(flows.All(), judgeFlow()),
		Load:     b.load,
		LeaveOut: func(c harness.Case) string { return c.(*pull).lacks },
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&b.dir, "aacr", "", aacrHelp)
			flags.StringVar(&b.clones, "clones", "", "the `folder` of your clones, each as OWNER/NAME or NAME (default: clones, in the benchmark's)")
			flags.StringVar(&b.findings, "findings", filepath.Join(".evals", "aacr"), "keep each pull request's findings in this `folder`")
			flags.BoolVar(&b.rescore, "rescore", false, "review nothing, and score the findings that were kept")
			flags.BoolVar(&b.noJudge, "no-judge", false, "score by lines alone")
			flags.StringVar(&b.judgeModel, "judge-model", "", "judge with this `model`, in place of the configured smart one")
		},
		Measures: []harness.Measure{
			{Name: linePrecision, Aside: true}, {Name: lineRecall, Aside: true},
			{Name: samePrecision, Aside: true}, {Name: sameRecall, Aside: true},
			{Name: incomplete, Ceiling: true},
		},
	}
}

// A pull is a pull request as the benchmark has it.
type pull struct {
	URL    string    `json:"githubPrUrl"`
	Base   string    `json:"source_commit"`
	Head   string    `json:"target_commit"`
	Labels []comment `json:"comments"`

	*benchmark `json:"-"`
	// file keeps the findings, and lacks says why the pull request cannot be scored.
	clone, file, lacks string
}

var (
	pullAddress = lazy.Regexp(`^https://github\.com/(\w[\w.-]*)/(\.?\w[\w.-]*)/pull/(\d+)/?$`)
	commitID    = lazy.Regexp(`^[0-9a-f]{7,64}$`)
)

// load names each pull request as the benchmark does: REPOSITORY_NUMBER.
func (b *benchmark) load(ctx context.Context) (map[string]harness.Case, error) {
	var pulls []*pull
	file := filepath.Join(b.dir, "dataset", "positive_samples.json")
	if err := readJSON(file, &pulls); err != nil {
		return nil, fmt.Errorf("--aacr takes a copy of github.com/alibaba/aacr-bench: %w", err)
	}
	cases := map[string]harness.Case{}
	for i, p := range pulls {
		if p == nil || !pullAddress().MatchString(p.URL) || !commitID().MatchString(p.Base) || !commitID().MatchString(p.Head) {
			return nil, fmt.Errorf("%s: entry %d needs githubPrUrl, source_commit and target_commit", file, i+1)
		}
		parts := pullAddress().FindStringSubmatch(p.URL)
		name := parts[2] + "_" + parts[3]
		if cases[name] != nil {
			return nil, fmt.Errorf("%s has two pull requests named %s", file, name)
		}
		p.benchmark, p.file, cases[name] = b, filepath.Join(b.findings, name+".json"), p
		if !b.rescore {
			p.lacks = p.findClone(ctx, parts[1], parts[2])
		} else if _, err := os.Stat(p.file); err != nil {
			p.lacks = "has no findings in " + b.findings
		}
	}
	return cases, nil
}

func readJSON(file string, v any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), v); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// findClone returns why the change cannot be rebuilt, or "".
func (p *pull) findClone(ctx context.Context, owner, name string) string {
	clones, _ := filepath.Abs(cmp.Or(p.clones, filepath.Join(p.dir, "clones"))) // without a working folder, no clone is found
	for _, dir := range []string{filepath.Join(clones, name), filepath.Join(clones, owner, name)} {
		if _, err := os.Stat(dir); err == nil {
			p.clone = dir
		}
	}
	if p.clone == "" {
		return fmt.Sprintf("cannot be rebuilt: no clone of %s/%s in %s", owner, name, clones)
	}
	if err := p.git(ctx, "rev-parse", "--git-dir"); err != nil {
		return fmt.Sprintf("cannot be rebuilt: %v", err)
	}
	for _, commit := range []string{p.Base, p.Head} {
		if p.git(ctx, "cat-file", "-e", commit+"^{commit}") != nil {
			return fmt.Sprintf("cannot be rebuilt: the clone lacks a commit; try git -C %s fetch origin %s", p.clone, commit)
		}
	}
	if err := p.git(ctx, "diff", "--no-ext-diff", "--no-textconv", "--shortstat", p.Base+"..."+p.Head); err != nil {
		return fmt.Sprintf("cannot be rebuilt: %v", err)
	}
	return ""
}

// git allows no remote, so that a partial clone does not fetch what it lacks.
func (p *pull) git(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", p.clone}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=file", "GIT_CEILING_DIRECTORIES="+filepath.Dir(p.clone))
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("git in %s: %s", p.clone, cmp.Or(strings.Join(strings.Fields(string(out)), " "), err.Error()))
	}
	return nil
}

// A keptReview is the file of a pull request's findings.
type keptReview struct {
	URL      string    `json:"githubPrUrl"`
	Head     string    `json:"target_commit"`
	Verdict  string    `json:"verdict"`
	Notes    []string  `json:"notes"`
	Comments []comment `json:"comments"`
}

// Try scores from the file in either case, so that scoring again gives the same.
func (p *pull) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	if !p.rescore {
		if err := p.review(ctx, t); err != nil {
			return harness.Score{}, err
		}
	}
	var kept keptReview
	if err := readJSON(p.file, &kept); err != nil {
		return harness.Score{}, err
	}
	if kept.Head != p.Head {
		return harness.Score{}, fmt.Errorf("%s is about another commit: review it again", p.file)
	}
	return p.score(ctx, t, kept)
}

func (p *pull) review(ctx context.Context, t *harness.Trial) error {
	if err := os.MkdirAll(p.findings, 0o755); err != nil {
		return harness.Setup(err)
	}
	// The user's clone may be bare, or hold other work.
	if err := cmp.Or(p.git(ctx, "clone", "--shared", "--no-checkout", "--template=", ".", t.Dir), p.git(ctx, "-C", t.Dir, "update-ref", "--no-deref", "HEAD", p.Head)); err != nil {
		return err
	}
	var review struct {
		Verdict  string `json:"verdict"`
		Findings []struct {
			finding
			Failure string `json:"failure"`
			Fix     string `json:"fix"`
		} `json:"findings"`
	}
	out, err := t.Run(ctx, harness.Command{Args: []string{"review", p.Base + "..." + p.Head, "--repo", t.Dir}})
	if err = cmp.Or(err, out.Decode("the review", &review)); err != nil {
		return err
	}
	kept := keptReview{URL: p.URL, Head: p.Head, Verdict: review.Verdict, Notes: out.Notes, Comments: []comment{}}
	for _, f := range review.Findings {
		kept.Comments = append(kept.Comments, comment{f.File, "right", f.Line, max(f.Line, f.EndLine), f.Title + "\n" + f.Failure + "\n" + f.Fix})
	}
	data, err := json.MarshalIndent(kept, "", "  ")
	return errors.Join(err, os.WriteFile(p.file, append(data, '\n'), 0o644))
}
