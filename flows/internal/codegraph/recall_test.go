package codegraph

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/lang"
)

const (
	recallTarget = 0.72
	// windowCommits are asked of one checkout, from before the oldest of them.
	windowCommits = 200
	// mostAnswers leaves out sweeping commits, which five results cannot cover.
	mostAnswers = 5
)

// BenchmarkRecall asks for the files that commits changed, by their subjects.
// AIFLOW_RECALL_REPOS lists repositories as PATH lists folders, and
// AIFLOW_RECALL_SKIP is how many of their newest commits to pass over.
func BenchmarkRecall(b *testing.B) {
	repos := filepath.SplitList(os.Getenv("AIFLOW_RECALL_REPOS"))
	flowtest.Need(b, len(repos) > 0, "AIFLOW_RECALL_REPOS, the paths of git repositories")
	skip, err := strconv.Atoi(cmp.Or(os.Getenv("AIFLOW_RECALL_SKIP"), "0"))
	if err != nil {
		b.Fatal(err)
	}
	for _, repo := range repos {
		b.Run(filepath.Base(repo), func(b *testing.B) {
			files, tasks := history(b, repo, skip)
			for b.Loop() {
				g := graphOf(b, files)
				recall := recallAt5(tasks, func(task string) []string { return paths(g.Search(task, nil)) })
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(len(tasks)), "tasks")
				b.ReportMetric(recall, "recall@5")
				plain := recallAt5(tasks, plainBM25(files))
				b.ReportMetric(plain, "plain-BM25")
				if recall < recallTarget {
					b.Errorf("missed: recall at 5 is %.3f, under %.2f (plain BM25 %.3f, %d tasks)", recall, recallTarget, plain, len(tasks))
				}
			}
		})
	}
}

type task struct {
	subject string
	answers []string
}

func recallAt5(tasks []task, search func(string) []string) float64 {
	sum := 0.0
	for _, task := range tasks {
		found := search(task.subject)
		for _, path := range found[:min(5, len(found))] {
			if slices.Contains(task.answers, path) {
				sum += 1 / float64(len(task.answers))
			}
		}
	}
	return sum / float64(len(tasks))
}

func isAnswer(path string) bool { return lang.IsSource(path) && !lang.IsTest(path) }

// history returns the text files of an old commit, and the later commits as tasks.
// A file that did not exist yet is no answer.
func history(tb testing.TB, repo string, skip int) (map[string]string, []task) {
	git := func(args ...string) []byte {
		out, err := exec.Command("git", append([]string{"-C", repo, "-c", "core.quotePath=false"}, args...)...).Output()
		if err != nil {
			tb.Fatalf("git %s in %s: %v", args[0], repo, err)
		}
		return out
	}
	tip, base := "HEAD~"+strconv.Itoa(skip), "HEAD~"+strconv.Itoa(skip+windowCommits)
	files := map[string]string{}
	for archive := tar.NewReader(bytes.NewReader(git("archive", base))); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		data, readErr := io.ReadAll(archive)
		if err := errors.Join(err, readErr); err != nil {
			tb.Fatal(err)
		}
		if header.Typeflag == tar.TypeReg && !bytes.Contains(data, []byte{0}) {
			files[header.Name] = string(data)
		}
	}
	var tasks []task
	log := git("log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s", base+".."+tip)
	for _, commit := range strings.Split(string(log), "\x00")[1:] {
		lines := strings.Split(commit, "\n")
		answers := slices.DeleteFunc(lines[1:], func(path string) bool { return files[path] == "" || !isAnswer(path) })
		if len(answers) > 0 && len(answers) <= mostAnswers {
			tasks = append(tasks, task{lines[0], answers})
		}
	}
	if len(tasks) == 0 {
		tb.Fatalf("no commit in %s..%s changed a source file", base, tip)
	}
	return files, tasks
}

// plainBM25 is the textbook's, with k1 1.2 and b 0.75, over split identifiers. It
// sees only the files that can be answers, where Search sees all.
func plainBM25(files map[string]string) func(string) []string {
	parts := regexp.MustCompile(`[A-Z]?[a-z0-9]+|[A-Z]+`)
	counts, lengths, total := map[string]map[string]float64{}, map[string]float64{}, 0.0
	for path, text := range files {
		if !isAnswer(path) {
			continue
		}
		for _, part := range parts.FindAllString(text, -1) {
			if part = strings.ToLower(part); counts[part] == nil {
				counts[part] = map[string]float64{}
			}
			counts[part][path]++
			lengths[path]++
			total++
		}
	}
	n := float64(len(lengths))
	return func(task string) []string {
		scores := map[string]float64{}
		for _, part := range parts.FindAllString(task, -1) {
			having := counts[strings.ToLower(part)]
			idf := math.Log(1 + (n-float64(len(having))+0.5)/(float64(len(having))+0.5))
			for path, count := range having {
				scores[path] += idf * count / (count + 1.2*(0.25+0.75*lengths[path]*n/total))
			}
		}
		return slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
			return cmp.Or(cmp.Compare(scores[b], scores[a]), strings.Compare(a, b))
		})
	}
}
