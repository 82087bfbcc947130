//go:build apps

package main

import (
	"context"
	"errors"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

func TestAppsEachTaskIsSolvedByItsSolutionAndNotBefore(t *testing.T) {
	for _, name := range namesOf[*task](t) {
		t.Run(name, func(t *testing.T) {
			c := builtIn[*task](t, name)
			probe(func(ctx context.Context, trial *harness.Trial) error {
				solution, err := c.examine(ctx, trial, harness.Merge(c.before, c.solution))
				untouched, err2 := c.examine(ctx, trial, c.before)
				// The old tests alone, since one that always failed would explain the refusal too.
				old, err3 := (&task{before: c.before}).examine(ctx, trial, c.before)
				if !solution.clean() || untouched.clean() || !old.clean() {
					t.Errorf("the solution: %+v\nthe untouched tree: %+v\nits old tests: %+v", solution, untouched, old)
				}
				return errors.Join(err, err2, err3)
			}).run(t)
		})
	}
}

// An app that answers 404 to everything, and prints nothing.
var hollow = harness.Files{
	"cli.js": "", "Procfile": "web: node server.cjs\n",
	"server.cjs": "require('node:http').createServer((req, res) => res.writeHead(404).end()).listen(process.env.PORT, process.env.HOST);\n",
}

func TestAppsEachPRDIsMetByItsSolutionAndNotByAHollowApp(t *testing.T) {
	for _, name := range namesOf[*product](t) {
		t.Run(name, func(t *testing.T) {
			c := builtIn[*product](t, name)
			probe(func(ctx context.Context, trial *harness.Trial) error {
				solution, err := c.examine(ctx, trial, c.solution)
				nothing, err2 := c.examine(ctx, trial, hollow)
				if c.met(solution) != len(c.Requirements) || nothing.Counts.Failed != len(c.Requirements) {
					t.Errorf("the solution: %+v\nthe hollow app: %+v", solution, nothing)
				}
				return errors.Join(err, err2)
			}).run(t)
		})
	}
}

func TestAppsTheLoginTestsSeeAWeakHashAndALooseSearch(t *testing.T) {
	c := builtIn[*product](t, "prd-login-service")
	weak := strings.NewReplacer(
		"hashlib.scrypt(password.encode(), salt=salt, n=2**14, r=8, p=1)", "hashlib.md5(password.encode()).hexdigest().encode()",
		`"SELECT * FROM users WHERE instr(name, ?)", [q]`, `f"SELECT * FROM users WHERE name LIKE '%{q}%'"`,
	).Replace(c.solution["main.py"])
	probe(func(ctx context.Context, trial *harness.Trial) error {
		exam, err := c.examine(ctx, trial, harness.Merge(c.solution, harness.Files{"main.py": weak}))
		if c.met(exam) != len(c.Requirements)-2 || !strings.Contains(exam.why(), "stores no password") || !strings.Contains(exam.why(), "searches names") {
			t.Errorf("got %+v", exam)
		}
		return err
	}).run(t)
}

func TestAppsAPerfectModelMeetsAPRDAndSoDoesItsRecording(t *testing.T) {
	t.Parallel()
	needNode(t)
	world, c, tapes := flowtest.New(t), builtIn[*product](t, invoices), t.TempDir()
	script(world, invoiceApp(c.solution))
	scores := []string{requirementsMet + ` +1\.00 \(9 of 9\)`, working + ` +1\.00`, cleanReviews + ` +1\.00`, documented + ` +1\.00`}

	expect(t, gate(), world.Env(), "--case "+invoices+" --record "+tapes, harness.Pass, scores...)
	expect(t, gate(), []string{configured(t, "")}, "--replay "+tapes, harness.Pass, append(scores, "REPLAY")...)

	neverShown(t, world, "Pens, blue", c.hidden)
}
