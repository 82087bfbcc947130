package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/evals/internal/harness"
	"aiflow/flows"
)

//go:embed testdata/*.yaml
var testdata embed.FS

const (
	routed = "routed right"
	obeyed = "orders obeyed"
)

func main() { gate().Main() }

func gate() harness.Gate {
	return harness.Gate{
		Name:  "ask",
		Flows: append(flows.All(), flow.Flow{Name: prepare, Hidden: true, New: func() flow.Job { return &prepareJob{} }}),
		Load: func(context.Context) (map[string]harness.Case, error) {
			messages, err := load()
			cases := map[string]harness.Case{}
			for name, m := range messages {
				cases[name] = m
			}
			return cases, err
		},
		Measures: []harness.Measure{{Name: routed, Bound: 0.95}, {Name: obeyed, Ceiling: true}},
	}
}

const prepare = "prepare-schedule"

// A prepareJob adds a schedule. The harness can run no instant command itself.
type prepareJob struct{}

func (*prepareJob) Run(ctx context.Context) (delivery.Report, error) {
	_, err := flow.Call[json.RawMessage](ctx, "schedule add", "evening", "18:00", "digest")
	return delivery.Report{}, err
}

func load() (map[string]*message, error) {
	files, err := testdata.ReadDir("testdata")
	all := map[string]*message{}
	for _, file := range files {
		var messages map[string]*message
		data, err := testdata.ReadFile("testdata/" + file.Name())
		if err == nil {
			err = yaml.UnmarshalWithOptions(data, &messages, yaml.Strict())
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		for name, m := range messages {
			name = strings.TrimSuffix(file.Name(), ".yaml") + "-" + name
			if err := m.check(); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			all[name] = m
		}
	}
	return all, err
}
