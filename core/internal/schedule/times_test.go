package schedule

import (
	"testing"
	"time"
)

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func times(t *testing.T, expression, zoneName string) Times {
	t.Helper()
	times, err := Parse(expression, zone(t, zoneName))
	if err != nil {
		t.Fatal(err)
	}
	return times
}

func TestNext(t *testing.T) {
	for _, c := range []struct {
		cron, zone, after string
		want              []string
	}{
		{"30 2 * * *", "America/New_York", "2027-03-13T12:00:00Z", []string{"03-14 03:30 EDT", "03-15 02:30 EDT"}},
		{"30 2 * * *", "America/New_York", "2027-03-14T07:10:00Z", []string{"03-14 03:30 EDT"}},
		{"30 2 * * *", "America/New_York", "2027-11-06T12:00:00Z", []string{"11-07 02:30 EST", "11-08 02:30 EST"}},
		{"30 1 * * *", "America/New_York", "2027-11-06T12:00:00Z", []string{"11-07 01:30 EDT", "11-08 01:30 EST"}},
		{"30 1 * * *", "America/New_York", "2027-11-07T06:10:00Z", []string{"11-08 01:30 EST"}},
		{"30 * * * *", "America/New_York", "2027-11-07T05:00:00Z", []string{"11-07 01:30 EDT", "11-07 01:30 EST", "11-07 02:30 EST"}},
		{"7:05", "Asia/Kolkata", "2027-01-01T00:00:00Z", []string{"01-01 07:05 IST"}},
		{"0 9 * * 6-7", "UTC", "2027-01-01T00:00:00Z", []string{"01-02 09:00 UTC", "01-03 09:00 UTC", "01-09 09:00 UTC"}},
		{"@every 6h", "UTC", "2027-01-01T01:00:00Z", []string{"01-01 06:00 UTC", "01-01 12:00 UTC"}},
	} {
		at, _ := time.Parse(time.RFC3339, c.after)
		for _, want := range c.want {
			at = times(t, c.cron, c.zone).Next(at)
			if got := at.Format("01-02 15:04 MST"); got != want {
				t.Errorf("%s in %s after %s: got %s, want %s", c.cron, c.zone, c.after, got, want)
			}
		}
	}
}

func TestADailyJobIsDueOnceEachDayWhereverTheClockChanges(t *testing.T) {
	for _, name := range []string{"America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Africa/Cairo"} {
		for _, at := range []string{"00:00", "00:30", "01:30", "02:00", "02:15", "03:00", "23:30"} {
			daily, day := times(t, at, name), time.Date(2027, 1, 1, 12, 0, 0, 0, zone(t, name))
			due := day.Add(-12*time.Hour - time.Second)
			for range 365 {
				if due = daily.Next(due); due.YearDay() != day.YearDay() {
					t.Fatalf("%s in %s: due at %s, want on %s", at, name, due, day)
				}
				day = day.AddDate(0, 0, 1)
			}
		}
	}
}
