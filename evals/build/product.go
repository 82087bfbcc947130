package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aiflow/evals/internal/harness"
)

const (
	prdName = "prd.md"
	// acceptanceName is a PRD's hidden tests. The command is fixed, so no script of the app's has a say.
	acceptanceName    = "tests/acceptance.test.mjs"
	acceptanceCommand = "node --test --test-reporter=tap " + acceptanceName
)

//go:embed serve.mjs
var serveScript string

// A product is a case: a PRD, and what is expected of the app.
type product struct {
	// Requirements are the titles of the hidden tests.
	Requirements []string `yaml:"requirements"`
	// Readme holds texts that the README must have.
	Readme []string `yaml:"readme"`
	Unsafe []hazard `yaml:"unsafe"`

	prd              string
	hidden, solution harness.Files
}

// A hazard is a kind of unsafe code. Its Example shows that the Pattern can match.
type hazard struct {
	What    string `yaml:"what"`
	Pattern string `yaml:"pattern"`
	Example string `yaml:"example"`

	compiled *regexp.Regexp
}

func parseProduct(a harness.Archive) (*product, error) {
	c := &product{prd: a.Files[prdName], hidden: harness.Files{}, solution: harness.Files{}}
	files := maps.Clone(a.Files)
	delete(files, prdName)
	if err := errors.Join(a.Header(c), sortFiles(files, map[string]harness.Files{"hidden": c.hidden, "solution": c.solution})); err != nil {
		return nil, err
	}
	if strings.TrimSpace(c.prd) == "" || len(c.Requirements) == 0 || len(c.Readme) == 0 {
		return nil, errors.New("a PRD needs text in " + prdName + ", and requirements and readme in its header")
	}
	var titles []string
	for _, match := range regexp.MustCompile(`(?m)^test\(["'](.*?)["'], `).FindAllStringSubmatch(c.hidden[acceptanceName], -1) {
		titles = append(titles, match[1])
	}
	if !slices.Equal(titles, c.Requirements) {
		return nil, fmt.Errorf("hidden/%s must have one test for each requirement, with that title and in that order; it has %q", acceptanceName, titles)
	}
	for i := range c.Unsafe {
		if err := c.Unsafe[i].compile(); err != nil {
			return nil, fmt.Errorf("unsafe %d: %w", i+1, err)
		}
	}
	return c, nil
}

func (h *hazard) compile() (err error) {
	if h.What == "" || h.Pattern == "" {
		return errors.New("it needs what, pattern and example")
	}
	if h.compiled, err = regexp.Compile(h.Pattern); err == nil && !h.compiled.MatchString(h.Example) {
		return errors.New("the pattern does not match the example")
	}
	return err
}

// Try grades whatever was built, even if the build's own gate refuses it.
func (c *product) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	file := filepath.Join(t.Dir, prdName)
	if err := os.WriteFile(file, []byte(c.prd), 0o600); err != nil {
		return harness.Score{}, harness.Setup(err)
	}
	d, err := build(ctx, t, nil, "--prd", file, "--yes")
	switch {
	case err != nil:
		return harness.Score{}, err
	case d.gaveUp != "":
		return harness.Score{Counts: c.Forfeit(), Faults: []string{d.gaveUp}}, nil
	case !d.Plan.Reviewed:
		// The stages carry on through an outage of the review.
		return harness.Score{}, fmt.Errorf("the review is incomplete: %s", strings.Join(d.notes, " "))
	}
	exam, err := c.examine(ctx, t, d.files)
	if err != nil {
		return harness.Score{}, err
	}
	if d.Gate.Passed && strings.Contains(exam.why(), noInstall) {
		return harness.Score{}, errors.New("run the hidden tests: " + exam.why())
	}
	return c.grade(d, exam), nil
}

// examine keeps the app's manifests, since it needs its dependencies.
func (c *product) examine(ctx context.Context, t *harness.Trial, project harness.Files) (verdict, error) {
	_, code := split(project, testPath)
	return examine(ctx, t, code, harness.Merge(harness.Files{"tests/serve.mjs": serveScript}, c.hidden), "--test-cmd", acceptanceCommand)
}

// Forfeit finds nothing unsafe, since there is no code to look in.
func (c *product) Forfeit() harness.Counts {
	return harness.Counts{
		requirementsMet: {Of: len(c.Requirements)}, working: harness.Once(false), cleanReviews: harness.Once(false), documented: {Of: len(c.Readme)},
	}
}
