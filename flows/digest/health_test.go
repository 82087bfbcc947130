package digest

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

// A waitJob makes failures, and the warnings about them, older.
type waitJob struct {
	By time.Duration `flag:"by"`
}

func (j *waitJob) Run(ctx context.Context) (delivery.Report, error) {
	healths, healthErr := flow.Load[health](ctx, healthPrefix)
	warnings, warningErr := flow.Load[time.Time](ctx, state{}.warnings())
	err := errors.Join(healthErr, warningErr)
	for key, h := range healths {
		if !h.Failing.IsZero() {
			h.Failing = h.Failing.Add(-j.By)
			err = errors.Join(err, flow.Save(ctx, healthPrefix+key, h, 0))
		}
	}
	for key, at := range warnings {
		err = errors.Join(err, flow.Save(ctx, state{}.warnings()+key, at.Add(-j.By), 0))
	}
	return delivery.Report{Quiet: true}, err
}

func TestADeadFeedBreaksTheSilenceOnceAndThenWeekly(t *testing.T) {
	type run struct {
		after string
		quiet bool
	}
	forGood := []run{{"0", false}, {"0", true}, {"6d", true}, {"2d", false}, {"1d", true}}
	for code, runs := range map[int][]run{
		http.StatusGone:               forGood,
		http.StatusNotFound:           forGood,
		http.StatusOK:                 forGood, // with nothing in it
		http.StatusServiceUnavailable: {{"0", true}, {"20h", true}, {"5h", false}, {"6d", true}, {"2d", false}},
	} {
		t.Run(http.StatusText(code), func(t *testing.T) {
			r := withoutModel(t)
			r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "wait", Role: flow.Instant, New: newJob[waitJob]})
			dead := r.server(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) })
			r.configure("feeds: [" + r.feed("a") + ", " + dead + "]")
			reports := r.watch()
			for i, run := range runs {
				r.Run(0, "wait", "--by", run.after)
				r.Has(r.Run(0, "digest").Stdout, dead)
				if got := (*reports)[i].Quiet; got != run.quiet {
					t.Errorf("run %d: quiet = %v", i+1, got)
				}
			}
		})
	}
}
