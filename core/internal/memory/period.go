package memory

import (
	"errors"
	"reflect"
	"strings"
	"time"

	"aiflow/core/internal/config"
)

// startOf returns when a named period began, and zero for none. A week begins on Monday.
func startOf(period string, now time.Time) (time.Time, error) {
	year, month, day := now.Date()
	monday := day - (int(now.Weekday())+6)%7
	switch strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(period, "-", " "))), " ") {
	case "":
		return time.Time{}, nil
	case "today":
	case "yesterday":
		day--
	case "this week":
		day = monday
	case "last week":
		day = monday - 7
	case "this month":
		day = 1
	case "last month":
		month, day = month-1, 1
	case "this year":
		month, day = 1, 1
	case "last year":
		year, month, day = year-1, 1, 1
	default:
		return dateOrAge(period, now)
	}
	return time.Date(year, month, day, 0, 0, 0, 0, now.Location()), nil
}

func dateOrAge(text string, now time.Time) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, "2006-01"} {
		if date, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return date, nil
		}
	}
	var age config.Period
	if config.Set(reflect.ValueOf(&age).Elem(), text) != nil {
		return time.Time{}, errors.New(`expected today, yesterday, "last week", "this month", an age such as 3d, 2w or 6mo, or a date such as 2027-03-01`)
	}
	return now.Add(-time.Duration(age)), nil
}
