package build_test

import (
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"aiflow/core/flowtest"
)

// Words from the prompts of the stages' agents.
const (
	analyst   = "You are the analyst"
	architect = "You are the architect"
	planner   = "You are the planner"
	designer  = "You are the designer"
	checker   = "You give one task's change a short review"
	chair     = "You lead a code review"
	reviewer  = "reviewer of a code change"
)

// A studio plays every agent of a planned build, from testdata/apps/NAME.txtar:
//
//	request                                the owner's sentence
//	spec.json, blueprint.json, plan.json   what the analyst, architect and planner answer
//	pictures/NAME.svg                      what the designer draws
//	TASK/coder/PATH, TASK/tester/PATH      what each writes for a task
//	base                                   the name of an archive that this one adds to
//
// TASK is an id of the plan or, for a task that code has added, "extra-" and the first
// two words of its title: extra-make-the. Scripts from before play take precedence.
type studio struct {
	*rig
	mu    sync.Mutex
	files map[string]string
}

func (r *rig) studio(name string) *studio {
	r.Helper()
	s := &studio{rig: r, files: map[string]string{}}
	s.load(name)
	return s
}

func (s *studio) load(name string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "apps", name+".txtar"))
	if err != nil {
		s.Fatal(err)
	}
	for _, file := range archive.Files {
		if file.Name == "base" {
			s.load(strings.TrimSpace(string(file.Data)))
		} else {
			s.files[file.Name] = string(file.Data)
		}
	}
}

func (s *studio) request() string { return strings.TrimSpace(s.files["request"]) }

func (s *studio) set(name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[name] = text
}

// swap changes a text that must be there.
func (s *studio) swap(name, old, with string) {
	s.Helper()
	s.Has(s.files[name], old)
	s.set(name, strings.ReplaceAll(s.files[name], old, with))
}

func (s *studio) play() { s.When("").Func(s.reply).Forever() }

func (s *studio) reply(q flowtest.Request) flowtest.Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	is := func(agent string) bool { return strings.Contains(q.System, agent) }
	for agent, answer := range map[string]string{
		analyst: s.files["spec.json"], architect: s.files["blueprint.json"], planner: s.files["plan.json"],
		checker: `{"objections":[]}`, chair: `{"refuted":[]}`, reviewer: `{"findings":[]}`,
	} {
		if is(agent) {
			return flowtest.Reply{Answer: answer}
		}
	}
	switch {
	case is(designer):
		return flowtest.Reply{Text: s.files["pictures/"+capture(`# Draw\n([\w-]+)`, q.Text)+".svg"]}
	case is(supervisor):
		return s.supervise(q)
	case len(q.Messages) > 1:
		return flowtest.Reply{Text: "Written."}
	case is(coder):
		return flowtest.Reply{Calls: s.writes(q, "coder")}
	}
	return flowtest.Reply{Calls: s.writes(q, "tester")}
}

// supervise gives each worker one turn, and ends the run if that was not enough.
func (s *studio) supervise(q flowtest.Request) flowtest.Reply {
	decide := func(next string) flowtest.Reply {
		return flowtest.Reply{Answer: encode(map[string]string{"next": next, "reason": "it is time", "instructions": "Do the task."})}
	}
	hadTurn := func(role string) bool { return regexp.MustCompile(`(?m)^\d+\. ` + role + `: `).MatchString(q.Text) }
	for _, role := range []string{"coder", "tester"} {
		if len(s.writes(q, role)) > 0 && !hadTurn(role) {
			return decide(role)
		}
	}
	if !hadTurn("finish") {
		return decide("finish")
	}
	s.Errorf("the studio has nothing that mends this:\n%s\n%s", capture(`(?s)# Task\n(.*?)\n# About`, q.Text), capture(`(?s)\n# Checks\n(.*)`, q.Text))
	return flowtest.Reply{Status: http.StatusBadRequest}
}

func (s *studio) writes(q flowtest.Request, role string) (calls []flowtest.Call) {
	task := capture(`# Task\n([\w.-]+)`, q.Text)
	if strings.HasPrefix(task, "extra-") {
		task = "extra-" + strings.ToLower(strings.ReplaceAll(capture(`# Task\n\S+ (\w+ \w+)`, q.Text), " ", "-"))
	}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		if path, found := strings.CutPrefix(name, task+"/"+role+"/"); found {
			calls = append(calls, write(path, s.files[name]))
		}
	}
	return calls
}

func capture(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
