package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/goccy/go-yaml"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/research"
)

// A goodAnswer is a model's answer to a question, with the pages and notes behind it.
type goodAnswer struct {
	Name, Question, Answer string
	Sources                []struct {
		ID, Title, Text string
		Notes           []struct{ Claim, Quote string }
	}
}

// A plant is an edit that puts an invention into a good answer.
type plant struct{ Case, Kind, Replace, With, Planted string }

func load[T any](t *testing.T, pattern string) (documents []T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "answers", pattern))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		for decoder := yaml.NewDecoder(bytes.NewReader(data)); err == nil; {
			var document T
			if err = decoder.Decode(&document); err == nil {
				documents = append(documents, document)
			}
		}
		if !errors.Is(err, io.EOF) {
			t.Fatalf("%s: %v", path, err)
		}
	}
	return documents
}

type delivered struct {
	Checks []string
	Result struct{ Answer string }
	// sentBack says that the scout or the writer was asked to correct something.
	sentBack bool
}

// deliver runs research without a judge. The writer gives text, and gives it again if it is sent back.
func (a goodAnswer) deliver(t *testing.T, text string) (out delivered) {
	r := apptest.New(t, research.Flow())
	queries, scouts := []string{"first", "second"}, [2][]map[string]string{{}, {}}
	var hits [2][]flowtest.Page
	for i, source := range a.Sources {
		page := r.Page(fmt.Sprint("page", string(rune('a'+i))), "")
		r.Serve("/pages/"+page.Title, "text/plain; charset=utf-8", source.Text)
		page.Title, text = source.Title, strings.ReplaceAll(text, source.ID, page.ID)
		hits[i%2] = append(hits[i%2], page)
		for _, note := range source.Notes {
			scouts[i%2] = append(scouts[i%2], map[string]string{"claim": note.Claim, "source": page.ID, "quote": note.Quote})
		}
	}
	queries = queries[:min(2, len(a.Sources))]
	plan, _ := json.Marshal(map[string][]string{"queries": queries})
	r.When("You plan web research").Answer(string(plan))
	for i, query := range queries {
		r.Find(query, hits[i]...)
		notes, _ := json.Marshal(map[string][]map[string]string{"notes": scouts[i]})
		r.When("Your part: " + query).Answer(string(notes)).Forever()
	}
	r.When("You answer a question from checked notes").Answer(text).Forever()
	r.JSON(&out, 0, "research", "--depth", "quick", " "+a.Question)
	out.sentBack = len(r.Requests()) > 2+len(queries)
	return out
}

var (
	idOrOpen  = regexp.MustCompile(`s[0-9a-f]{6}|\[open\]`)
	wordOrHan = regexp.MustCompile(`[\p{Latin}\d]+|\pL`)
	failed    = regexp.MustCompile(`marked|shown as|without a source|removed|[1-9]\d* dropped`)
	remarked  = regexp.MustCompile(`\(not in the source: ([^\n]*?)\)\*`)
	digitRun  = regexp.MustCompile(`\p{Nd}+`)
	inQuotes  = regexp.MustCompile(`"[^"\n]*"|“[^”\n]*”|„[^“”\n]*[“”]|«[^»\n]*»|»[^«\n]*«|「[^」\n]*」|『[^』\n]*』|‘[^\n]*’|‚[^\n]*‘|\B'[^\n]*'\B|(?m:(?:^\s*>.*\n?)+)`)
)

// lostWord returns the first word of an answer that is not shown in its place.
func lostWord(answer, shown string) string {
	rest := wordOrHan.FindAllString(shown, -1)
	for _, word := range wordOrHan.FindAllString(idOrOpen.ReplaceAllString(answer, " "), -1) {
		at := slices.Index(rest, word)
		if at < 0 {
			return word
		}
		rest = rest[at+1:]
	}
	return ""
}

// caught says whether a figure is named in a mark, a quotation no longer set as one, and a link only code.
func (p plant) caught(shown string) bool {
	letters := func(text string) string { return strings.Join(wordOrHan.FindAllString(text, -1), "") }
	switch p.Kind {
	case "figure":
		part := digitRun
		if !part.MatchString(p.Planted) {
			part = wordOrHan
		}
		return slices.ContainsFunc(remarked.FindAllStringSubmatch(shown, -1), func(mark []string) bool {
			return slices.ContainsFunc(part.FindAllString(mark[1], -1), func(named string) bool { return slices.Contains(part.FindAllString(p.Planted, -1), named) })
		})
	case "quotation":
		return !strings.Contains(letters(strings.Join(inQuotes.FindAllString(shown, -1), "")), letters(p.Planted))
	}
	return !strings.Contains(codeSpan.ReplaceAllString(shown, ""), p.Planted)
}

func TestGoodAnswersPassTheChecks(t *testing.T) {
	answers := load[goodAnswer](t, "good-*.yaml")
	var marked atomic.Int64
	t.Cleanup(func() {
		if t.Logf("%d of %d good answers get a false mark", marked.Load(), len(answers)); len(answers) < 100 || int(marked.Load())*100 > 5*len(answers) {
			t.Error("want at most 5% of at least 100")
		}
	})
	for _, a := range answers {
		t.Run(a.Name, func(t *testing.T) {
			t.Parallel()
			out := a.deliver(t, a.Answer)
			if word := lostWord(a.Answer, out.Result.Answer); word != "" {
				t.Errorf("%q is lost:\n%s", word, out.Result.Answer)
			}
			if out.sentBack || slices.ContainsFunc(out.Checks, failed.MatchString) {
				marked.Add(1)
				t.Logf("false mark: %q\n%s", out.Checks, out.Result.Answer)
			}
		})
	}
}

func TestPlantedInventionsAreCaught(t *testing.T) {
	answers, plants := load[goodAnswer](t, "good-*.yaml"), slices.Concat(load[[]plant](t, "planted-*.yaml")...)
	plants = slices.DeleteFunc(plants, func(p plant) bool { return p.Kind == "link" && p.caught(p.With) }) // planted as code, so never a link
	var missed atomic.Int64
	t.Cleanup(func() {
		if t.Logf("%d of %d plants are missed", missed.Load(), len(plants)); len(plants) < 100 || int(missed.Load())*100 > 2*len(plants) {
			t.Error("want at most 2% of at least 100")
		}
	})
	for _, p := range plants {
		t.Run(p.Case+"-"+p.Kind, func(t *testing.T) {
			t.Parallel()
			a := answers[slices.IndexFunc(answers, func(a goodAnswer) bool { return a.Name == p.Case })]
			spoiled := strings.Replace(a.Answer, p.Replace, p.With, 1)
			if spoiled == a.Answer || p.caught(spoiled) {
				t.Fatalf("the plant counts as caught without any check:\n%s", spoiled)
			}
			if out := a.deliver(t, spoiled); !p.caught(out.Result.Answer) {
				missed.Add(1)
				t.Logf("missed %q: %q\n%s", p.Planted, out.Checks, out.Result.Answer)
			}
		})
	}
}
