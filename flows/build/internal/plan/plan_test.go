package plan

import (
	"fmt"
	"strings"
	"testing"
)

func sample() Plan {
	return Plan{Tasks: []Task{
		{ID: "T1", Files: []string{"cli.js"}, Criteria: []string{"AC1"}, After: []string{"T2", "T3"}},
		{ID: "T2", Files: []string{"lib/a.js"}, Criteria: []string{"AC2"}},
		{ID: "T3", Files: []string{"lib/b.js"}},
	}}
}

func TestEachFaultIsNamed(t *testing.T) {
	terms := Terms{Criteria: []string{"AC1", "AC2"}, Required: []string{"cli.js"}, Generated: []string{"Dockerfile"}, Least: 1, Most: 3}
	if err := sample().Check(terms); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Plan){
		"from 1 to 3 tasks":                func(p *Plan) { p.Tasks = nil },
		"to 3 tasks":                       func(p *Plan) { p.Tasks = append(p.Tasks, Task{}) },
		"needs an id of its own":           func(p *Plan) { p.Tasks[2].ID = "T2" },
		"T3 names no file":                 func(p *Plan) { p.Tasks[2].Files = nil },
		`"../b.js" is not the path`:        func(p *Plan) { p.Tasks[2].Files[0] = "../b.js" },
		`"lib/" is not the path`:           func(p *Plan) { p.Tasks[2].Files[0] = "lib/" },
		`"lib/*.js" is not the path`:       func(p *Plan) { p.Tasks[2].Files[0] = "lib/*.js" },
		"Dockerfile is generated":          func(p *Plan) { p.Tasks[2].Files[0] = "Dockerfile" },
		`serves "AC9", which is not`:       func(p *Plan) { p.Tasks[2].Criteria = []string{"AC9"} },
		`depends on "T9", which is no`:     func(p *Plan) { p.Tasks[2].After = []string{"T9"} },
		"no task serves the criterion AC2": func(p *Plan) { p.Tasks[1].Criteria = nil },
		"no task writes cli.js":            func(p *Plan) { p.Tasks[0].Files[0] = "main.js" },
		"T1, T2 lead into a cycle":         func(p *Plan) { p.Tasks[1].After = []string{"T1"} },
		"T1, T3 lead into a cycle":         func(p *Plan) { p.Tasks[2].After = []string{"T3"} },
	} {
		p := sample()
		spoil(&p)
		if err := p.Check(terms); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestATaskFollowsAllThatItDependsOn(t *testing.T) {
	var got string
	for _, group := range sample().Groups() {
		for _, task := range group {
			got += fmt.Sprint(task.ID, " ")
		}
		got += "| "
	}
	if got != "T2 T3 | T1 | " {
		t.Errorf("got %q", got)
	}
}
