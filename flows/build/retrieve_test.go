package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/flowtest/apptest"
)

func shown(r *apptest.Rig, task, dir string) (paths []string, output string) {
	r.Helper()
	var out struct{ Result retrieval }
	output = r.JSON(&out, 0, "build", task, "--repo", dir, "--show-context").Stdout
	for _, file := range out.Result.Files {
		paths = append(paths, file.Path)
	}
	return paths, output
}

func withoutModel(t *testing.T) *apptest.Rig {
	r := apptest.New(t, Flow())
	r.Unset("OPENAI_")
	return r
}

func write(t *testing.T, dir string, files map[string]string) string {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func shop(t *testing.T) string {
	return write(t, t.TempDir(), map[string]string{
		".gitignore":     "out/\n*.log\n",
		"src/billing.py": "def refund(order):\n    return '```' + order\n",
		"src/login.py":   "def check_password(): pass\n",
		"notes.md":       "A refund takes a week.\n",
		"out/billing.py": "def refund(): pass\n",
		"src/app.log":    "refund\n",
		"logo.png":       "refund\x00",
	})
}

func TestShowsContextWithoutAModel(t *testing.T) {
	r := withoutModel(t)
	r.Has(r.Run(0, "build", "refunds are late", "--repo", shop(t), "--show-context").Stdout,
		"## src/billing.py\n1\tdef refund(order):\n2\t    return '```' + order\n")
	if _, output := shown(withoutModel(t), "zebra", shop(t)); !strings.Contains(strings.ReplaceAll(output, " ", ""), `"files":[]`) {
		t.Errorf("want an empty list:\n%s", output)
	}
}

func TestWhichFilesCount(t *testing.T) {
	repo := shop(t)
	if out, err := exec.Command("git", "init", repo).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	folder := write(t, shop(t), map[string]string{"node_modules/a/refund.js": "refund()", ".env": "REFUND=1"})
	if err := os.Symlink(filepath.Join(repo, "notes.md"), filepath.Join(folder, "link.md")); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		dir  string
		want []string
	}{
		"a repository":           {repo, []string{"src/billing.py", "notes.md"}},
		"a part of one":          {filepath.Join(repo, "src"), []string{"billing.py"}},
		"a part that is ignored": {filepath.Join(repo, "out"), []string{"billing.py"}},
		"a plain folder":         {folder, []string{"src/billing.py", "notes.md"}},
	} {
		if got, _ := shown(withoutModel(t), "refund", c.dir); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	dir := shop(t)
	for want, c := range map[string]struct {
		code int
		args []string
	}{
		"OPENAI_API_KEY": {2, []string{"refund", "--repo", dir}},
		"--mode: expected cloud, local or claude": {2, []string{"refund", "--repo", dir, "--mode", "fast"}},
		"would see all of":                        {2, []string{"refund", "--repo", "/"}},
		"task is missing":                         {2, []string{" ", "--repo", dir, "--show-context"}},
		"from 500":                                {2, []string{"refund", "--repo", dir, "--show-context", "--context-chars", "0"}},
		"no such file":                            {2, []string{"refund", "--repo", filepath.Join(dir, "absent"), "--show-context"}},
		"is a file":                               {2, []string{"refund", "--repo", filepath.Join(dir, "notes.md"), "--show-context"}},
		"no text file":                            {1, []string{"refund", "--repo", t.TempDir(), "--show-context"}},
	} {
		r := withoutModel(t)
		r.Has(r.Run(c.code, append([]string{"build"}, c.args...)...).Stderr, want)
	}
}

func TestEmbeddingsFindOtherWordsAndAreCached(t *testing.T) {
	r, dir := apptest.New(t, Flow()), shop(t)
	var embedded atomic.Int32
	r.Embed(func(text string) []float32 {
		embedded.Add(1)
		if strings.Contains(text, "password") || strings.Contains(text, "credentials") {
			return []float32{1, 0}
		}
		return []float32{0, 1}
	})
	for _, step := range []struct {
		why, model string
		edit       map[string]string
		texts      int32
	}{
		{"at first, the task and both sources", "small", nil, 3},
		{"then the task alone", "small", nil, 1},
		{"and what has changed", "small", map[string]string{"src/billing.py": "def pay(): pass\n"}, 2},
		{"all again for another model", "large", nil, 3},
	} {
		got, output := shown(r.With("EMBEDDING_MODEL="+step.model), "verify credentials", write(t, dir, step.edit))
		if texts := embedded.Swap(0); texts != step.texts || !slices.Equal(got, []string{"src/login.py"}) {
			t.Errorf("%s: embedded %d texts, want %d:\n%s", step.why, texts, step.texts, output)
		}
	}
}

func TestFallsBackOnWordsWhenEmbeddingFails(t *testing.T) {
	got, output := shown(apptest.New(t, Flow()).With("EMBEDDING_MODEL=absent"), "refund", shop(t))
	if len(got) == 0 || got[0] != "src/billing.py" || !strings.Contains(output, "Ranked by words alone") {
		t.Errorf("want the words' ranking and a note:\n%s", output)
	}
}

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	cache := vectorCache{t.TempDir(), "model"}
	for age, text := range []string{"new", "old", "used"} {
		if err := cache.put(text, []float32{1, 0}); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(cache.path(text), time.Time{}, time.Now().Add(-time.Duration(age+1)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	cache.get("used", 2)
	cache.trim(2 * 4096)
	for text, want := range map[string]bool{"new": true, "old": false, "used": true} {
		if _, kept := cache.get(text, 2); kept != want {
			t.Errorf("%s: kept is %v", text, kept)
		}
	}
	if _, ok := cache.get("new", 3); ok {
		t.Error("a vector of another size was used")
	}
}

func TestRetrievedCodeStaysOutOfChat(t *testing.T) {
	r := withoutModel(t)
	tg := r.WithBot()
	paths, _ := shown(r, "parse a date", write(t, t.TempDir(), map[string]string{"date.py": "def parse_date(): pass\n"}))
	if len(paths) != 1 || len(tg.Sent()) != 0 {
		t.Errorf("retrieved %q, and sent %+v", paths, tg.Sent())
	}
}
