package schedule

import (
	"strings"
	"testing"
	"time"
)

func TestPlainTimesThatRepeat(t *testing.T) {
	const weekdays = "Fri 1 08:00, Mon 4 08:00, Tue 5 08:00"
	for text, want := range map[string]string{
		"weekdays 8am": weekdays, "08:00 mon-fri": weekdays, "every weekday at 8": weekdays, "Monday to Friday at 8 a.m.": weekdays,
		"8am":                        "Fri 1 08:00, Sat 2 08:00, Sun 3 08:00",
		"every day at 12am":          "Sat 2 00:00, Sun 3 00:00, Mon 4 00:00",
		"daily at noon":              "Fri 1 12:00, Sat 2 12:00, Sun 3 12:00",
		"mon,thu 6:30 pm":            "Mon 4 18:30, Thu 7 18:30, Mon 11 18:30",
		"on Tues and Sundays 7.15":   "Sun 3 07:15, Tue 5 07:15, Sun 10 07:15",
		"weekends at 10":             "Sat 2 10:00, Sun 3 10:00, Sat 9 10:00",
		"every 6 hours":              "Fri 1 06:00, Fri 1 12:00, Fri 1 18:00",
		"every week":                 "Mon 4 09:00, Mon 11 09:00, Mon 18 09:00",
		"weekly on fri at 8":         "Fri 1 08:00, Fri 8 08:00, Fri 15 08:00",
		"every sunday":               "Sun 3 09:00, Sun 10 09:00, Sun 17 09:00",
		"daily":                      "Fri 1 09:00, Sat 2 09:00, Sun 3 09:00",
		"every weekday morning at 8": weekdays,
		"every evening at 7":         "Fri 1 19:00, Sat 2 19:00, Sun 3 19:00",
		"monthly":                    "Fri 1 09:00, Mon 1 09:00, Mon 1 09:00",
		"the 15th of every month":    "Fri 15 09:00, Mon 15 09:00, Mon 15 09:00",
		"every hour":                 "Fri 1 01:00, Fri 1 02:00, Fri 1 03:00",
	} {
		var got []string
		for at := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC); len(got) < 3; got = append(got, at.Format("Mon 2 15:04")) {
			at = times(t, text, "UTC").Next(at)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}

func TestAReminderIsCutAfterItsTime(t *testing.T) {
	now := time.Date(2027, 3, 27, 10, 0, 0, 0, zone(t, "Europe/Berlin")) // a Saturday, before the clocks go forward
	for line, want := range map[string]string{
		"tomorrow at 9 the dentist":          "2027-03-28 09:00 the dentist",
		"tomorrow 2:30 sleep":                "2027-03-28 03:30 sleep",
		"tomorrow 2 eggs":                    "2027-03-28 09:00 2 eggs",
		"me in 20min to call \"Bob\"":        "2027-03-27 10:20 call \"Bob\"",
		"in an hour a walk":                  "2027-03-27 11:00 a walk",
		"in 1 hour 30 minutes 3 apples":      "2027-03-27 11:30 3 apples",
		"8am: run":                           "2027-03-28 08:00 run",
		"friday at 5pm to leave":             "2027-04-02 17:00 leave",
		"next saturday at 11 market":         "2027-04-03 11:00 market",
		"2027-12-24 18:00 Geschenke":         "2027-12-24 18:00 Geschenke",
		"on March 1st taxes":                 "2028-03-01 09:00 taxes",
		"29 feb at noon leap":                "2028-02-29 12:00 leap",
		"1 August 2029 at 7 renew\nthis":     "2029-08-01 07:00 renew\nthis",
		"fridays at 9 bins":                  "0 9 * * 5 bins",
		"this saturday at 5pm report":        "2027-03-27 17:00 report",
		"tomorrow at 3 PM. call":             "2027-03-28 15:00 call",
		"friday at 9 sun cream":              "2027-04-02 09:00 sun cream",
		"at 8 tonight call":                  "2027-03-27 20:00 call",
		"tonight at 9:30 lock up":            "2027-03-27 21:30 lock up",
		"this evening bins":                  "2027-03-27 18:00 bins",
		"tonight at 1 backup":                "",
		"tonight at midnight backup":         "",
		"tonight at 12 backup":               "",
		"tonight 1am backup":                 "",
		"tonight midnight backup":            "",
		"tomorrow evening 2 pm call":         "",
		"tonight 2 eggs":                     "2027-03-27 18:00 2 eggs",
		"tonight call mum at 9":              "",
		"tomorrow evening at 2 backup":       "",
		"in half an hour oven":               "2027-03-27 10:30 oven",
		"in an hour and a half oven":         "",
		"in an hour and half an hour oven":   "",
		"tomorrow at 7 in the evening call":  "",
		"at 9 on the 15th pay":               "",
		"in 1 hour and 30 minutes oven":      "",
		"9am every month rent":               "0 9 1 * * rent",
		"every year on 3 May Ada's birthday": "0 9 3 5 * Ada's birthday",
		"every month on the 31st rent":       "",
		"every month on the last day rent":   "",
		"every month on friday rent":         "",
		"every day except sunday pills":      "",
		"tomorrow at 9 evening class":        "2027-03-28 09:00 evening class",
		"every day at 8 and 20:00 pills":     "",
		"tomorrow at 25 call":                "",
		"tomorrow 25:00 call":                "",
		"30 feb call":                        "",
		"friday call mum":                    "2027-04-02 09:00 call mum",
		"sun cream":                          "",
		"call mum":                           "",
		"call mum tomorrow":                  "",
		"tomorrow morning call mum":          "2027-03-28 09:00 call mum",
		"tomorrow evening at 7 call mum":     "2027-03-28 19:00 call mum",
		"tomorrow at 9 book a table at 8pm":  "2027-03-28 09:00 book a table at 8pm",
		"today at 5pm slides for friday":     "2027-03-27 17:00 slides for friday",
		"in 20min the train is at 11":        "2027-03-27 10:20 the train is at 11",
		"tomorrow slides for friday":         "2027-03-28 09:00 slides for friday",
		"tomorrow afternoon call mum":        "",
		"friday evening call mum":            "",
		"tomorrow call mum at 5pm":           "",
		"every day take pills at 8pm.":       "",
		"at 5pm call mum tomorrow":           "",
		"at 8 take pills every day":          "",
	} {
		when, text := cutTime(line)
		got := ""
		if p, ok := readPhrase(when); ok && p.once(true) {
			got = p.instant(now).Format(dateLayout) + " " + text
		} else if ok {
			got = p.cron() + " " + text
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestUnclearTimesAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "8", "fri", "every year", "every month on the 30th", "week", "the 15th", "13pm", "8am 9am", "every other friday at 9", "every tomorrow at 9", "8am except sundays", "every 0min", "in", "2027-02-30",
		"tomorrow at 9", "in 20min", "1 March",
	} {
		if _, err := Parse(text, time.UTC); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestAOneOffRunsOnceAndOnTime(t *testing.T) {
	simulate(t, "timezone: Asia/Tokyo\nschedules: [{cron: 2 January 2000 at 9:30, run: job}]", func() error { return nil }, func(s *site) {
		time.Sleep(48 * time.Hour)
		s.stop()
		s.start()
		time.Sleep(48 * time.Hour)
		s.wantStarts("2 00:30:00")
	})
}

func TestAForgottenNameIsNoticed(t *testing.T) {
	for line, want := range map[string]bool{
		"every week": true, "weekdays 8am": true, "tomorrow 9am": true, "in 2h": true,
		"daily 8am": false, "morning 07:30": false, "weekly mon 8am": false, "weekly 0 8 * * mon": false, "plants weekdays 8am": false,
	} {
		if name, when, _ := strings.Cut(line, " "); startsTime(name, when) != want {
			t.Errorf("%s: want %t", line, want)
		}
	}
}
