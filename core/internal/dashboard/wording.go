package dashboard

import (
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"aiflow/core/delivery"
	"aiflow/core/internal/history"
	"aiflow/core/internal/render"
	"aiflow/core/internal/store"
)

// wording is what templates may call.
func wording() template.FuncMap {
	return template.FuncMap{
		"ago": ago, "clip": history.Clip, "compact": compact, "linkable": render.Linkable, "markdown": markdown, "sentence": sentence,
		"count":    func(n int) string { return humanize.Comma(int64(n)) },
		"plural":   render.Count,
		"millis":   history.Millis,
		"percent":  func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) },
		"clock":    func(zone *time.Location, t time.Time) string { return t.In(zone).Format(time.TimeOnly) },
		"date":     func(zone *time.Location, t time.Time) string { return t.In(zone).Format("2 Jan 2006, 15:04") },
		"dollars":  store.Dollars,
		"subject":  subject,
		"statuses": statuses,
	}
}

// markdown is the one way by which a page gets markup that is not a template's.
func markdown(r delivery.Report) template.HTML { return template.HTML(render.Page(r)) }

// sentence gives a capital to a text that starts with a plain word, and not with an
// address or a name.
func sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || word == "aiflow" || strings.Trim(strings.TrimSuffix(word, ","), "abcdefghijklmnopqrstuvwxyz") != "" {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func compact(n int) string {
	switch {
	case n < 1000:
		return fmt.Sprint(n)
	case n < 999_950:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(n)/1e3), ".0") + "k"
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(n)/1e6), ".0") + "M"
}

func ago(zone *time.Location, t time.Time) string {
	switch age := time.Since(t); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < 24*time.Hour:
		return fmt.Sprintf("%d h ago", age/time.Hour)
	case age < 300*24*time.Hour:
		return t.In(zone).Format("2 Jan, 15:04")
	}
	return t.In(zone).Format("2 Jan 2006")
}

// subject is a run's command line without its flow, and without the quotes around a
// last argument that is prose.
func subject(run store.Run) string {
	line := strings.TrimSpace(strings.TrimPrefix(run.Command, run.Flow))
	for _, quote := range []string{`"`, `'`} {
		if strings.Count(line, quote) == 2 && strings.HasSuffix(line, quote) {
			return strings.ReplaceAll(line, quote, "")
		}
	}
	return line
}
