package config

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"aiflow/core/text/lazy"
)

// A Period is a length of time that may well be months, such as how long to keep
// something. It refuses 6m, which as minutes would delete or miss what was meant to stay.
type Period time.Duration

func (p Period) String() string { return time.Duration(p).String() }

var (
	errDuration  = errors.New("expected a length of time, such as 90s, 30min, 24h, 7d, 2w, 6mo or 1y")
	errAmbiguous = errors.New("m is ambiguous here: write mo for months, as in 6mo, or min for minutes")
)

var durationPart = lazy.Regexp(`(\d+\.?\d*|\.\d+)([a-zA-Zµμ]+)`)

// parseDuration reads Go's durations, and the units min, d, w, mo (30 days) and y (365 days).
func parseDuration(text string, period bool) (time.Duration, error) {
	if text == "0" {
		return 0, nil
	}
	parts := durationPart().FindAllStringSubmatch(text, -1)
	if len(parts) == 0 || durationPart().ReplaceAllString(strings.TrimPrefix(text, "+"), "") != "" {
		return 0, errDuration
	}
	var total time.Duration
	for i, part := range parts {
		count, unit, times := part[1], part[2], time.Duration(1)
		switch unit {
		case "m", "M":
			// After hours or before seconds, as in 1h30m, it can only be minutes.
			if period && (i == 0 || parts[i-1][2] != "h") && (i+1 == len(parts) || parts[i+1][2] != "s") {
				return 0, errAmbiguous
			}
		case "min":
			unit = "m"
		case "d":
			unit, times = "h", 24
		case "w":
			unit, times = "h", 7*24
		case "mo":
			unit, times = "h", 30*24
		case "y":
			unit, times = "h", 365*24
		}
		d, err := time.ParseDuration(count + unit)
		if err != nil {
			return 0, errDuration
		} else if d > (math.MaxInt64-total)/times {
			return 0, fmt.Errorf("%w, and under 292 years", errDuration)
		}
		total += d * times
	}
	return total, nil
}
