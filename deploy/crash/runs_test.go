package crash

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/deploy/internal/rig"
)

// A run is a digest in the history. Times are in milliseconds.
type run struct {
	id, status, failure, schedule, result string
	chat                                  int64
	// command is the id of the message that asked for it.
	command        int
	created, ended int64
	// stories are the addresses of its items, in order.
	stories []string
}

// readRuns returns every run, oldest first. Each must be a digest that the curator
// has finished.
func readRuns(db rig.Database) []run {
	db.TB.Helper()
	runs := rig.Rows(db, func(r *run) []any {
		return []any{&r.id, &r.status, &r.failure, &r.schedule, &r.result, &r.chat, &r.command, &r.created, &r.ended}
	}, `SELECT id, status, error, schedule, result, coalesce(nullif(chat_id, ''), '0'), coalesce(nullif(reply_to, ''), '0'), created_at, ended_at FROM runs ORDER BY seq`)
	for i, r := range runs {
		var result struct {
			Curated bool
			Items   []struct{ URL string }
		}
		if r.status != "done" || json.Unmarshal([]byte(r.result), &result) != nil || !result.Curated || len(result.Items) == 0 {
			db.TB.Errorf("run %s is %s, want a curated digest: %s%.200s", r.id, r.status, r.failure, r.result)
		}
		for _, item := range result.Items {
			runs[i].stories = append(runs[i].stories, item.URL)
		}
	}
	return runs
}

// checkCommands wants one run for each command that starts one, and one answer to each.
func (s *siege) checkCommands(runs []run) {
	started := map[int]int{}
	for _, r := range runs {
		if r.schedule != "" {
			continue
		}
		if started[r.command]++; !strings.HasPrefix(s.said[r.command], "/digest") {
			s.t.Errorf("nobody asked for run %s", r.id)
		}
	}
	answers := map[int]int{}
	for _, p := range s.parts() {
		answers[p.ReplyTo]++
	}
	for id, command := range s.said {
		if strings.HasPrefix(command, "/digest") && started[id] != 1 {
			s.t.Errorf("%s in message %d started %d runs", command, id, started[id])
		}
		if answers[id] != 1 {
			s.t.Errorf("%s in message %d got %d answers", command, id, answers[id])
		}
	}
	s.t.Logf("%d commands, %d runs, %d resumptions", len(s.said), len(runs),
		s.Database().Count(`SELECT count(*) FROM audit WHERE action = 'recovered'`))
}

// A firing is a due instant, and the run that stands for it.
type firing struct {
	due int64
	run string
}

// checkSchedules wants each scheduled run to have an instant of its own and to
// follow the end of the last, and each start of the daemon to catch up.
func (s *siege) checkSchedules(runs []run) {
	for name, period := range periods {
		firings := rig.Rows(s.Database(), func(f *firing) []any { return []any{&f.due, &f.run} },
			`SELECT due_at, run_id FROM firings WHERE schedule = ? ORDER BY due_at`, name)
		own := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.schedule != name })
		for i, r := range own {
			if !slices.ContainsFunc(firings, func(f firing) bool { return f.run == r.id && f.due <= r.created }) {
				s.t.Errorf("schedule %s: run %s has no due instant of its own", name, r.id)
			}
			if i > 0 && r.created < own[i-1].ended {
				s.t.Errorf("schedule %s: run %s overlaps run %s", name, r.id, own[i-1].id)
			}
		}
		for _, f := range firings {
			stands := slices.ContainsFunc(own, func(r run) bool { return r.id == f.run && r.ended >= f.due })
			if !stands || f.due%period.Milliseconds() != 0 {
				s.t.Errorf("schedule %s: instant %d is not due, or run %s did not serve it", name, f.due, f.run)
			}
		}
		s.checkCatchUps(name, period, firings)
		s.t.Logf("schedule %s: %d runs for %d due instants", name, len(own), len(firings))
	}
}

// checkCatchUps relies on the daemon looking at its schedules before it polls.
func (s *siege) checkCatchUps(name string, period time.Duration, firings []firing) {
	for i, life := range s.lives[:len(s.lives)-1] { // the last has no schedules
		missed, next := life.started.Truncate(period), s.lives[i+1].started
		if life.polled && missed.After(s.lives[0].started) && !slices.ContainsFunc(firings, func(f firing) bool {
			return f.due >= missed.UnixMilli() && f.due <= next.UnixMilli()
		}) {
			s.t.Errorf("schedule %s: the instant that was due before the start that ended in %s was never served", name, s.killedAt(i))
		}
	}
}

// checkStories wants no story in two digests.
func checkStories(t *testing.T, runs []run) {
	t.Helper()
	toldBy := map[string]string{}
	for _, r := range runs {
		for _, story := range r.stories {
			if other, told := toldBy[story]; told {
				t.Errorf("%s is in runs %s and %s", story, other, r.id)
			}
			toldBy[story] = r.id
		}
	}
}
