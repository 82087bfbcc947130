package build_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

const (
	architecture = "Approve the architecture of Word counter?"
	asBuilt      = "Approve Word counter as it is built?"
)

// calls counts each agent's requests so far.
func (r *rig) calls(agents ...string) string {
	var counts []int
	for _, agent := range agents {
		counts = append(counts, len(r.Asked(agent)))
	}
	return fmt.Sprint(counts)
}

func (o outcome) tasks() (text string) {
	for _, task := range o.Result.Plan.Tasks {
		text += task.ID + " " + task.Status + "; "
	}
	return text
}

func TestARevisionRerunsOnlyWhatFollowsFromIt(t *testing.T) {
	s := newRig(t).studio("node")
	s.play()
	// Each answer comes from a new process, which has only the database to go by.
	answer := func(code int, question, calls string, args ...string) outcome {
		t.Helper()
		if err := os.RemoveAll(filepath.Join(s.State, "flows", "build", "repos")); err != nil {
			t.Fatal(err)
		}
		out := s.json(code, args...)
		if got := s.calls(analyst, architect, planner, supervisor, reviewer); out.Question != question || got != calls {
			t.Fatalf("after %q it asks %q, with the calls %s; want %q and %s", args, out.Question, got, question, calls)
		}
		return out
	}
	id := answer(3, architecture, "[1 1 0 0 0]", "build", "--plan", s.request()).RunID
	s.Has(s.Read(s.State, "runs", id, "spec.md"), "**AC2** The program prints", "Punctuation is part")
	answer(3, architecture, "[1 2 0 0 0]", "runs", "revise", id, "keep it tiny")
	s.Has(s.Asked(architect)[1].Text, "keep it tiny", "Your last blueprint")
	answer(3, asBuilt, "[1 2 1 4 3]", "runs", "approve", id)
	s.Has(s.Asked(coder)[2].Text, "keep it tiny", "src/count.js\n    export function countWords(text)")

	s.set("extra-do-as/coder/NOTICE.txt", "Counted with care.\n")
	answer(3, asBuilt, "[1 2 1 5 6]", "runs", "revise", id, "add a notice")
	out := answer(0, "", "[1 2 1 5 6]", "runs", "approve", id)

	s.Has(s.Read(out.Result.Repo, "NOTICE.txt")+s.Read(out.Result.Repo, "README.md"), "with care", "$ node cli.js one two three\n3 words")
	s.Lacks(strings.Join(out.Notes, "\n"), "made again")
	s.Has(out.tasks(), "T1 done; T2 done; extra-3 done")
	s.Has(strings.Join(answer(0, "", "[1 2 1 5 6]", "runs", "replay", id).Notes, "\n"), "the result is the same")
}

func TestChatTakesAPRDAndGivesAZip(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.Run(0, "repos", "add", "word-counter", s.repo.Dir)
	s.play()
	tg := s.serve()
	tg.Post(flowtest.TelegramMessage{Text: "/build --plan make it small", FileName: "prd.md", File: []byte("\uFEFF# Counter\r\n\r\nCount words.\r\n")})
	tg.Press(flowtest.Owner, tg.Wait(architecture), "Approve")
	s.Has(s.Asked(analyst)[0].Text, "make it small\n\n# Counter\n\nCount words.")
	tg.Press(flowtest.Owner, tg.Wait(asBuilt), "Approve")
	result := tg.Wait("with the alias word-counter-2")
	s.Has(result.Text, "criteria 100: 2 of 2", "tests 100", "review 100", "readme 100")

	var sent flowtest.TelegramMessage
	tg.WaitUntil("the zip", func() bool { sent = tg.Sent()[len(tg.Sent())-1]; return sent.FileName == "word-counter-2.zip" })
	files, err := zip.NewReader(bytes.NewReader(sent.File), int64(len(sent.File)))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"cli.js", "README.md", "docs/spec.md", "docs/architecture.md"} {
		if _, err := fs.Stat(files, "word-counter-2/"+name); err != nil {
			t.Error(err)
		}
	}
	s.untouched()

	// A reply goes on from the new repository's commit, as a short build.
	s.set("Word/coder/NOTICE.md", "Counted with care.\n")
	tg.Post(flowtest.TelegramMessage{ReplyTo: result.ID, Text: "add a notice"})
	tg.Press(flowtest.Owner, offer(tg, "Apply", 1), "Apply")
	tg.Wait("Committed to the branch aiflow/word-counter-")
}

func TestAnExistingRepositoryKeepsItsLayoutAndItsStartIsRepaired(t *testing.T) {
	s := newRig(t, "LICENSE", "Free.\n").studio("existing")
	s.repo.Commit("README.md", s.files["repo/README.md"], "app/server.mjs", s.files["repo/app/server.mjs"])
	s.play()

	out := s.build(0, "--plan", "--yes", "--apply", s.request())

	if want := []string{"Procfile", "README.md", "app/notes.mjs", "app/notes.test.mjs", "app/server.mjs"}; !slices.Equal(out.paths(), want) {
		t.Errorf("changed %q", out.paths())
	}
	s.Has(s.Asked(coder)[2].Text, "Cannot find module '/work/server.mjs'")
	if n := len(s.Asked(supervisor)); n != 1 {
		t.Errorf("the supervisor had %d calls, though a repair that passes needs none", n)
	}
	s.Has(s.Read(s.repo.Dir, "README.md"), s.files["repo/README.md"], "```sh\nnode app/server.mjs\n```")
	s.Has(fmt.Sprintf("%+v", out.Result.Plan), "Proved:true", "ReadBack:POST /notes", "1 of 2 are named by a passing test; not AC2 Score:50")
	if tools := s.Asked(architect)[0].Tools; !slices.Contains(tools, "read") || slices.Contains(tools, "read_page") {
		t.Errorf("the architect of a repository has the tools %q", tools)
	}
	audit := s.Run(0, "runs", "show", out.RunID, "--audit").Stdout
	if n := strings.Count(audit, "--yes  "); n != 2 {
		t.Errorf("--yes approved %d times in:\n%s", n, audit)
	}
}

func TestAPRDGivesTheSameRunHoweverItWasSaved(t *testing.T) {
	s := newRig(t).studio("node")
	s.play()
	const prd = "# Counter\n\n- Count words.\n"
	for _, saved := range []string{prd, "\uFEFF" + strings.ReplaceAll(prd, "\n", "\r\n")} {
		s.Run(3, "build", "--prd", s.Write("prd.txt", saved))
	}
	if asked := s.Asked(analyst); asked[0].Text != asked[1].Text || !strings.Contains(asked[0].Text, "- Count words.") {
		t.Errorf("asked:\n%s\nand then:\n%s", asked[0].Text, asked[1].Text)
	}
	out := s.json(1, "runs", "reject", "last")
	if out.Result.Applied || out.Result.Plan.Approved || len(s.Asked(planner)) > 0 {
		t.Errorf("got %+v", out.Result)
	}
	shown := s.Run(0, "runs", "show", out.RunID).Stdout
	s.Has(shown, "was stopped", "Nothing was built.")
	s.Lacks(shown, "gate refuses", "0 tests")
}

func TestAPlannedBuildRefusesWrongUsageAtOnce(t *testing.T) {
	r := newRig(t)
	r.Config("build: {compose: [no-such-compose]}")
	for want, args := range map[string][]string{
		"limit of 1 MiB":           {"--prd", r.Write("large.md", strings.Repeat("a", 1<<20+1))},
		"say what to build":        {"--plan"},
		"neither --patch":          {"--plan", "an app", "--patch", r.Write("a.patch", "x")},
		"give one of those too":    {"--deploy", "an app"},
		"give --repo with --apply": {"--plan", "--deploy", "--repo", t.TempDir(), "an app"},
		"--ref needs a repository": {"--plan", "--ref", "main", "an app"},
		"no-such-compose":          {"--plan", "--deploy", "an app"},
	} {
		stderr := r.Run(2, append([]string{"build"}, args...)...).Stderr
		r.Has(stderr, want)
	}
}
