package crash

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"aiflow/deploy/internal/rig"
)

// A run is one in the history. Times are in milliseconds.
type run struct {
	id, flow, status, failure, schedule, result, to string
	chat                                            int64
	missed                                          bool
	// command is the id of the message that asked for it.
	command        int
	created, ended int64
	resumptions    int
	// stories are the addresses of a digest's items, in order.
	stories []string
}

// lane is where the result goes.
func (r run) lane() string { return cmp.Or(r.to, telegram) }

// readRuns returns every run but the one that names a siege's repository, oldest first.
// Each must be done, and a digest must be one that the curator has finished.
func readRuns(db rig.Database) []run {
	db.TB.Helper()
	runs := rig.Rows(db, func(r *run) []any {
		return []any{&r.id, &r.flow, &r.status, &r.failure, &r.schedule, &r.result, &r.to, &r.chat, &r.missed, &r.command, &r.created, &r.ended, &r.resumptions}
	}, `SELECT id, flow, status, error, schedule, result, coalesce(options ->> 'to', ''), coalesce(nullif(chat_id, ''), '0'), missed,
		coalesce(nullif(reply_to, ''), '0'), created_at, ended_at, (SELECT count(*) FROM audit WHERE run_id = runs.id AND action = 'recovered')
		FROM runs WHERE flow <> 'repos add' ORDER BY seq`)
	for i, r := range runs {
		if r.status != "done" || r.missed {
			db.TB.Errorf("run %s of %s is %s, want one that passed its checks: %s%.500s", r.id, r.flow, r.status, r.failure, r.result)
		}
		if r.flow != "digest" {
			continue
		}
		var result struct {
			Curated bool
			Items   []struct{ URL string }
		}
		if json.Unmarshal([]byte(r.result), &result) != nil || !result.Curated || len(result.Items) == 0 {
			db.TB.Errorf("run %s is no curated digest: %.200s", r.id, r.result)
		}
		for _, item := range result.Items {
			runs[i].stories = append(runs[i].stories, item.URL)
		}
	}
	return runs
}

// checkErrands wants each message to have started its runs once, each of those to have
// its result, and that result to have arrived once, where it was asked for.
func (s *siege) checkErrands(runs []run, got arrivals) {
	started, answers := map[int][]run{}, map[int]int{}
	for _, r := range runs {
		if r.schedule == "" {
			started[r.command] = append(started[r.command], r)
		}
	}
	for _, p := range got.parts[telegram] {
		answers[p.ReplyTo]++
	}
	errands := s.model.expected()
	for _, e := range errands {
		s.tally.add("commands", 1)
		s.tally.add("commands: "+e.name, 1)
		own := started[e.message]
		delete(started, e.message)
		if !slices.EqualFunc(own, e.runs, func(r run, w wanted) bool { return r.flow == w.flow }) {
			s.t.Errorf("%s started %d runs, want %d: %.200v", e, len(own), len(e.runs), own)
			continue
		}
		// A run whose result goes to a destination answers with a receipt.
		want := max(len(e.runs), 1)
		if e.kind == confirmed {
			want++ // the question
		}
		if answers[e.message] != want {
			s.t.Errorf("%s got %d answers, want %d", e, answers[e.message], want)
		}
		for i, r := range own {
			s.checkResult(e, e.runs[i], r, got)
		}
	}
	for _, others := range started {
		s.t.Errorf("nobody asked for run %s", others[0].id)
	}
	s.tally.add("runs", len(runs))
}

func (s *siege) checkResult(e *errand, want wanted, r run, got arrivals) {
	for _, part := range want.result {
		if !strings.Contains(r.result, e.fill(part)) {
			s.t.Errorf("the result of %s lacks %q: %s", e, e.fill(part), r.result)
		}
	}
	if e.kind == reminder { // an instant command, whose answer names no run
		return
	}
	if r.to != e.to {
		s.t.Errorf("%s has its result sent to %q", e, r.to)
	}
	for _, p := range got.endings[r.lane()][r.id] {
		for _, part := range want.says {
			if !strings.Contains(p.Text, e.fill(part)) && !slices.Contains(p.Links, e.fill(part)) {
				s.t.Errorf("what arrived for %s lacks %q:\n%s", e, e.fill(part), p.Text)
			}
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
