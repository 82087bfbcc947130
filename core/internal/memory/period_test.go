package memory

import (
	"testing"
	"time"
)

func TestAPeriodStartsByTheCalendar(t *testing.T) {
	sunday := time.Date(2027, 1, 3, 15, 0, 0, 0, time.UTC)
	for period, want := range map[string]string{
		"today": "2027-01-03 00", "Yesterday": "2027-01-02 00", "this week": "2026-12-28 00", "last week": "2026-12-21 00", "last-month": "2026-12-01 00",
		"last year": "2026-01-01 00", "2w": "2026-12-20 15", "2026-03": "2026-03-01 00", "2026-03-09": "2026-03-09 00", "6m": "", "once": "",
	} {
		if got, err := startOf(period, sunday); (err != nil) != (want == "") || err == nil && got.Format("2006-01-02 15") != want {
			t.Errorf("%s: got %s, %v", period, got, err)
		}
	}
}
