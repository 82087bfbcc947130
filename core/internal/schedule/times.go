package schedule

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// Times are the instants at which a job is due.
//
// A job with set hours follows the clock on the wall: a time that a clock
// change skips is due that much later, and one that it repeats is due once. A
// job that runs every hour follows real time, straight through the change.
type Times struct {
	// spec is nil for a one-off, which has at.
	spec cron.Schedule
	at   time.Time
	zone *time.Location
}

// Parse reads five cron fields, six with seconds first, a word such as @daily, "@every 6h",
// an instant in RFC 3339, or a phrase that means the same whenever it is read.
func Parse(expression string, zone *time.Location) (Times, error) {
	text := strings.Join(strings.Fields(expression), " ")
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return Times{at: at.In(zone), zone: zone}, nil
	}
	if p, ok := readPhrase(text); ok && !p.once(false) {
		text = p.cron()
	} else if ok {
		at := p.instant(time.Now().In(zone))
		if p.year == 0 {
			return Times{}, fmt.Errorf("%q would be another time whenever it is read: write the date, as in %q", expression, at.Format(dateLayout))
		}
		return Times{at: at, zone: zone}, nil
	}
	if strings.Contains(text, "TZ=") {
		return Times{}, errors.New("give the zone as the schedule's timezone, not in its cron")
	}
	parser := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor)
	spec, err := parser.Parse(sundayAsZero(text))
	if err != nil {
		unknown := fmt.Errorf(`%q is not a schedule such as 07:30, "weekdays 8am", "2027-03-01 09:00" or "30 7 * * *"`, expression)
		if strings.ContainsAny(text, "*@") {
			unknown = fmt.Errorf("%w: %w", unknown, err)
		}
		return Times{}, unknown
	}
	t := Times{spec: spec, zone: zone}
	if t.Next(time.Now()).IsZero() {
		return Times{}, fmt.Errorf("%q names a date that does not exist", expression)
	}
	return t, nil
}

// sundayAsZero rewrites the 7 that crontab allows for Sunday, and the library does not.
func sundayAsZero(text string) string {
	cut := strings.LastIndex(text, " ") + 1
	days := strings.Split(text[cut:], ",")
	for i, day := range days {
		if day == "7" {
			days[i] = "0"
		} else if from, ok := strings.CutSuffix(day, "-7"); ok {
			days[i] = from + "-6,0"
		}
	}
	return text[:cut] + strings.Join(days, ",")
}

// Once says whether there is only one instant.
func (t Times) Once() bool { return !t.at.IsZero() }

// Next returns the first due instant after a time, or zero if there is none.
func (t Times) Next(after time.Time) time.Time {
	if t.Once() && t.at.After(after) {
		return t.at
	} else if t.Once() {
		return time.Time{}
	}
	if every, ok := t.spec.(cron.ConstantDelaySchedule); ok {
		// On a fixed grid, so that a restart does not move it.
		return after.Truncate(every.Delay).Add(every.Delay).In(t.zone)
	}
	const allHours = 1<<24 - 1
	if t.spec.(*cron.SpecSchedule).Hour&allHours == allHours {
		return t.spec.Next(after.In(t.zone))
	}
	// Walk the wall clock, as if it were UTC's, which never changes. Start early
	// enough for a skipped time that is due only now.
	wall := after.UTC().Add(min(t.offset(after), t.offset(after.Add(-3*time.Hour))))
	for {
		if wall = t.spec.Next(wall); wall.IsZero() {
			return wall
		}
		if due := t.instant(wall); due.After(after) {
			return due.In(t.zone)
		}
	}
}

func (t Times) offset(at time.Time) time.Duration {
	_, seconds := at.In(t.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// instant returns when the wall clock first shows a time, or would have.
func (t Times) instant(wall time.Time) time.Time {
	before, after := t.offset(wall.Add(-24*time.Hour)), t.offset(wall.Add(24*time.Hour))
	if t.offset(wall.Add(-before)) != before && t.offset(wall.Add(-after)) == after {
		return wall.Add(-after)
	}
	return wall.Add(-before)
}

// Latest returns the last due instant that is after one time and not after
// another, or zero if there is none.
func (t Times) Latest(after, until time.Time) (latest time.Time) {
	// Look at the last hour first: a frequent job has a great many in a long gap.
	if recent := until.Add(-time.Hour); recent.After(after) {
		if latest = t.Latest(recent, until); !latest.IsZero() {
			return latest
		}
	}
	for due := t.Next(after); !due.IsZero() && !due.After(until); due = t.Next(due) {
		latest = due
	}
	return latest
}

// IsValid lets gocron take Times for its own cron: Parse has done the checking.
func (Times) IsValid(string, *time.Location, time.Time) error { return nil }
