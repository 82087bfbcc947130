package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

// Doctor is the check that `aiflow doctor` runs on the sandbox.
func Doctor() flow.Flow {
	return flow.Flow{Name: "sandbox doctor", Help: "sandbox", Role: flow.Doctor, Hidden: true, New: func() flow.Job { return &doctorJob{} }}
}

type doctorJob struct{ Settings }

func (j *doctorJob) Run(ctx context.Context) (delivery.Report, error) {
	return flow.Step(ctx, "examine", nil, j.examine)
}

func (j *doctorJob) examine(ctx context.Context) (delivery.Report, error) {
	box, err := Open(ctx, j.Settings, nil)
	if errors.Is(err, ErrUnavailable) {
		// An owner who chose no backend may want only the flows that need none.
		return delivery.Report{
			Title:  "none works here, so build and review --prove will refuse to run",
			Notes:  strings.Split(strings.TrimPrefix(err.Error(), ErrUnavailable.Error()+": "), "\n"),
			Missed: j.Backend != "",
		}, nil
	} else if err != nil {
		return delivery.Report{}, err
	}
	return box.describe(ctx)
}

// describe gives the limits, and a note for each language that cannot be built.
func (s *Sandbox) describe(ctx context.Context) (delivery.Report, error) {
	l := s.limits
	r := delivery.Report{Title: fmt.Sprintf("%s; a command gets %s, %s of memory, %d processes and %s of disk",
		cmp.Or(s.settings.Backend, "bubblewrap"), l.time, sizeText(l.memory), l.processes, sizeText(l.disk))}
	if b, ok := s.backend.(interface{ bestEffort() bool }); ok && b.bestEffort() {
		r.Title += " (best effort: no cgroup is delegated to this process, so a monitor enforces the limits)"
	}
	found, err := s.probe(ctx, `for p in go python3 node npm cargo rustc; do [ -x "$(command -v $p)" ] || echo $p; done`)
	if err != nil {
		return r, err
	}
	missing := strings.Fields(found.Output)
	for _, language := range [][]string{{"Go", "go"}, {"Python", "python3"}, {"Node", "node", "npm"}, {"Rust", "cargo", "rustc"}} {
		lacks := slices.DeleteFunc(language[1:], func(program string) bool { return !slices.Contains(missing, program) })
		if len(lacks) > 0 {
			r.Notes = append(r.Notes, fmt.Sprintf("The sandbox lacks %s, which %s projects need: install it on aiflow's PATH, or in the sandbox's image.",
				strings.Join(lacks, " and "), language[0]))
		}
	}
	return r, nil
}
