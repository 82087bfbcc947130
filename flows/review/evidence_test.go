package review_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestAReviewWhoseFindingsWereAllDroppedIsIncomplete(t *testing.T) {
	r := newRig(t)
	r.When(correctness).Answer(findings(claim("total.go", 10, "db.Exec(query + input)", "minor", "Misquoted fault"))).Forever()
	r.otherwise()
	if got := r.review(1, "--fail-on", "blocker"); got.Result.Verdict != "incomplete" {
		t.Errorf("result = %+v", got.Result)
	}
	for _, format := range []string{"text", "github", "sarif"} {
		r.Has(r.Run(0, "review", "--repo", r.repo, "--format", format).Stdout, "Misquoted fault", "total.go:10")
	}
}

func TestADroppedClaimCountsOnlyIfItWouldChangeTheVerdict(t *testing.T) {
	for _, c := range []struct{ standing, dropped, want string }{
		{"minor", "blocker", "incomplete"}, {"minor", "minor", "comment"}, {"major", "blocker", "request_changes"},
	} {
		t.Run(c.want, func(t *testing.T) {
			r := newRig(t)
			r.When(correctness).Answer(findings(claim("total.go", 10, faulty, c.standing, "Real"), claim("total.go", 3, "invented(code)", c.dropped, "Misquoted"))).Forever()
			r.otherwise()
			got := r.review(0)
			if r.Has(strings.Join(got.Notes, "|"), "Misquoted"); got.Result.Verdict != c.want {
				t.Errorf("result = %+v", got.Result)
			}
		})
	}
}

func TestAClaimThatIsQuotedRightTheSecondTimeIsNotDropped(t *testing.T) {
	r := newRig(t)
	r.When(correctness).Answer(findings(claim("total.go", 10, "invented(code)", "blocker", "Reads past the end"))).
		Answer(findings(claim("total.go", 10, faulty, "minor", "Reads past the end")))
	r.otherwise()
	if got := r.review(0); got.Result.Verdict != "comment" || len(got.Notes) != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestEveryFormatSaysThatThereWasNothingToReview(t *testing.T) {
	r := newRig(t)
	r.commit()
	r.write("go.sum", "example.org/a v1.0.0 h1:x\n")
	for _, source := range [][]string{{"--diff", "-"}, {}} {
		for _, format := range []string{"--format=text", "--format=github", "--format=sarif", "--json"} {
			out := strings.ToLower(r.Run(0, append([]string{"review", "--repo", r.repo, "--fail-on", "info", format}, source...)...).Stdout)
			if !strings.Contains(strings.ReplaceAll(out, "_", " "), "nothing to review") || strings.Contains(out, "approve") {
				t.Errorf("%q with %s:\n%s", source, format, out)
			}
		}
	}
}

// fates gives "reviewed", or the reason, for each file.
func (o outcome) fates() map[string]string {
	fates := map[string]string{}
	for _, file := range o.Result.Files {
		if fates[file.Path] = file.Reason; file.Reviewed {
			fates[file.Path] = "reviewed"
		}
	}
	return fates
}

func TestNoOneFileStarvesTheRest(t *testing.T) {
	secret := "ghp_" + "k3Jd9Xq2LmP7vR4tY8wZ1aB5cE6fG0hN2sUi"
	for _, c := range []struct {
		name, fate, budget string
		lines              int
	}{
		{"data.json", "large data file", "500000", 30_000},
		{"package.json", "it is too large for the token budget", "500000", 30_000},
		{"a.py", "the budget was spent", "100000", 3000},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t)
			r.write(c.name, strings.Repeat(`{"id": 12345, "name": "a plain enough row"},`+"\n", c.lines)+`"`+secret+"\"\n")
			r.write("small.json", `{"debug": true}`+"\n")
			r.otherwise()
			got := r.review(0, "--token-budget", c.budget)
			fates := got.fates()
			if !strings.HasPrefix(fates[c.name], c.fate) || fates["total.go"] != "reviewed" || fates["small.json"] != "reviewed" {
				t.Errorf("files = %q", fates)
			}
			if f := got.Result.Findings; len(f) != 1 || f[0].File != c.name || f[0].Line != c.lines+1 {
				t.Errorf("want the secret, got %+v", f)
			}
			if r.Has(strings.Join(got.Notes, "|"), c.name); c.name != "a.py" && len(r.Requests()) != 3 {
				t.Errorf("the model was asked %d times", len(r.Requests()))
			}
		})
	}
}

func TestAScheduledReviewFailsInAnOutageAndCoversItsCommitsNextTime(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"is unavailable": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"timed out": func(_ http.ResponseWriter, request *http.Request) {
			_, _ = io.Copy(io.Discard, request.Body)
			<-request.Context().Done()
		},
	} {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t)
			r.otherwise()
			r.review(0, "--scheduled")
			r.commit()
			broken, working := httptest.NewServer(handler), r.Env
			defer broken.Close()
			r.Config("limits: {call_timeout: 1s, run_cost: 0.02}")
			r.Set("OPENAI_BASE_URL="+broken.URL, "FAST_MODEL=")
			if got := r.review(1, "--scheduled"); got.Status != "failed" || !strings.Contains(got.Error, cause) || strings.Contains(fmt.Sprint(got), "raise --max-cost") {
				t.Errorf("got %+v", got)
			}
			r.Env = working
			r.Config("")
			r.write("later.py", "print(1)\n")
			r.commit()
			if fates := r.review(0, "--scheduled").fates(); fates["total.go"] != "reviewed" || fates["later.py"] != "reviewed" {
				t.Errorf("files = %q", fates)
			}
		})
	}
}

func TestAScheduleWorksOffWhatItsBudgetLeftUnread(t *testing.T) {
	r := newRig(t)
	r.Config("review: {batch_chars: 4000}")
	r.addLargeFiles(12, 80)
	r.write("a_endless.py", strings.Repeat("value = compute(1)\n", 2000)) // more than any one run reads
	r.commit()
	r.otherwise()
	var reviewed, notes []string
	for run := 0; ; run++ {
		got := r.review(0, "--scheduled", "--token-budget", "40000")
		if len(got.Result.Files) == 0 {
			break
		} else if run == 10 {
			t.Fatalf("the schedule is stuck on %q", got.fates())
		}
		for path, fate := range got.fates() {
			if fate == "reviewed" {
				reviewed = append(reviewed, path)
			}
		}
		if notes = append(notes, got.Notes...); run == 0 {
			r.git("mv", "part9.py", "moved.py")
			r.commit()
		}
	}
	if slices.Sort(reviewed); len(reviewed) != 13 || len(slices.Compact(reviewed)) != 13 || !slices.Contains(reviewed, "moved.py") {
		t.Errorf("want each of 13 files reviewed once, got %q", reviewed)
	}
	r.Has(strings.Join(notes, "|"), "Given up after 3 reviews: a_endless.py")
}

func TestAScheduleGivesUpNothingWhileTheDaysBudgetIsSpent(t *testing.T) {
	r := newRig(t)
	r.commit()
	r.otherwise()
	r.Config("limits: {day_tokens: 100}")
	for range 4 {
		r.review(1, "--scheduled")
	}
	r.Config("")
	if fates := r.review(0, "--scheduled").fates(); fates["total.go"] != "reviewed" {
		t.Errorf("files = %q", fates)
	}
}

func TestAScheduleLooksAgainWhereItsFindingsWereDropped(t *testing.T) {
	r := newRig(t)
	r.commit()
	misquoted := flowtest.Reply{Answer: findings(claim("total.go", 10, "invented(code)", "major", "Misquoted"))}
	r.When(correctness).Reply(misquoted).Reply(misquoted).Answer(offByOne)
	r.otherwise()
	for _, want := range []string{"incomplete", "request_changes", "nothing_to_review"} {
		if got := r.review(0, "--scheduled").Result.Verdict; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAScheduleGetsPastACommitThatIsTooLarge(t *testing.T) {
	r := newRig(t)
	r.otherwise()
	r.review(0, "--scheduled")
	r.commit()
	for i := range 21 {
		r.write(fmt.Sprint("dump", i), strings.Repeat(strings.Repeat("x", 1023)+"\n", 1<<10))
	}
	r.commit()
	r.write("later.py", "print(1)\n")
	r.commit()
	for _, want := range []string{"total.go:reviewed", "is larger than 20 MiB", "later.py:reviewed"} {
		r.Has(fmt.Sprint(r.review(0, "--scheduled").fates()), want)
	}
}

func TestTheOwnersOwnKeyIsFoundInAFileThatIsSetAside(t *testing.T) {
	r := newRig(t)
	r.Set("SHOP_API_KEY=correct horse battery")
	r.write("rows.csv", strings.Repeat("a,plain,row\n", 10_000)+"correct horse battery\n")
	r.otherwise()
	if got := r.review(0); got.fates()["rows.csv"] != "large data file" || len(got.Result.Findings) != 1 || strings.Contains(fmt.Sprint(got), "horse") {
		t.Errorf("result = %+v", got.Result)
	}
}

func TestALargeFileIsComparedOnItsOwn(t *testing.T) {
	r := newRig(t)
	row := strings.Repeat("x", 1023) + "\n"
	r.write("table.py", strings.Repeat(row, 3<<10))
	r.git("add", "table.py")
	r.git("commit", "-m", "Table")
	r.write("table.py", "size = 3\n"+strings.Repeat(row, 3<<10))
	r.write("rows.csv", strings.Repeat(row, 3<<10)+"ghp_"+"k3Jd9Xq2LmP7vR4tY8wZ1aB5cE6fG0hN2sUi\n")
	r.write("dump.csv", strings.Repeat(row, 21<<10))
	r.otherwise()
	got := r.review(0)
	r.Has(fmt.Sprint(got.fates()), "total.go:reviewed", "table.py:reviewed", "rows.csv:large data file", "dump.csv:it would take the change past 20 MiB")
	r.Has(r.shown(style), "   1 +size = 3")
	if f := got.Result.Findings; got.Result.Verdict != "incomplete" || len(f) != 1 || f[0].Line != 3<<10+1 {
		t.Errorf("result = %+v", got.Result)
	}
}
