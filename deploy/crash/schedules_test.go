package crash

import (
	"slices"
	"strings"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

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
		s.tally.add("runs by schedule", len(own))
	}
}

// checkReminders wants each one-off reminder to have arrived once, where it was asked
// for, and the config's once for each instant that was served.
func (s *siege) checkReminders(got arrivals) {
	type place struct {
		lane string
		chat int64
		text string
	}
	arrived, total := map[place]int{}, 0
	for lane, parts := range got.parts {
		for _, p := range parts {
			if paragraphs := strings.Split(p.Text, "\n\n"); strings.HasPrefix(p.Text, "Reminder for ") {
				arrived[place{lane, p.Chat, strings.TrimSpace(paragraphs[1])}]++
				total++
			}
		}
	}
	firings := rig.Rows(s.Database(), func(f *firing) []any { return []any{&f.due} }, `SELECT due_at FROM firings WHERE schedule = 'nag'`)
	s.checkCatchUps("nag", time.Second, firings)
	want := map[place]int{{telegram, flowtest.Owner, nag}: len(firings)}
	for _, e := range s.model.expected() {
		if text := e.fill("see to NAME"); e.kind == reminder && e.to == "" {
			want[place{telegram, commandChat, text}] = 1
		} else if e.kind == reminder {
			want[place{e.to, 0, text}] = 1
		}
	}
	for at, n := range want {
		if arrived[at] != n {
			s.t.Errorf("the reminder %+v arrived %d times, want %d", at, arrived[at], n)
		}
		delete(arrived, at)
	}
	if len(arrived) > 0 {
		s.t.Errorf("nobody asked for the reminders %+v", arrived)
	}
	s.tally.add("reminders sent", total)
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
