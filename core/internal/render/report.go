package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

const dot = " · "

// A Footer says what a run took. Without a RunID, only the report's Checks are shown.
type Footer struct {
	RunID   string
	Elapsed time.Duration
	Calls   int
	Tokens  int
	// Cost is shown as it is, such as "$0.0031" or "cost unknown".
	Cost string
}

// document lays out all of a report but its files and its own buttons.
func document(r delivery.Report, f Footer) []paragraph {
	allowed := allowedIn(r)
	doc := slices.Concat(heading(r.Title), markdown(r.Markdown, allowed.has))
	for i, it := range r.Items {
		doc = append(doc, item(i+1, it)...)
	}
	return allowed.apply(slices.Concat(doc, sources(r.Sources), notes(r.Notes), footer(r.Checks, f)))
}

func heading(text string) []paragraph {
	if text = guard.Line(text); text == "" {
		return nil
	}
	return []paragraph{{spans: []span{{text: text, style: bold}}, before: itemSeam, heading: true}}
}

func item(number int, it delivery.Item) []paragraph {
	marker := strconv.Itoa(number) + ". "
	margin := strings.Repeat(" ", len(marker))
	out := []paragraph{{
		spans:  link([]span{{text: guard.Line(it.Title), style: bold}}, it.URL, true),
		before: itemSeam, heading: true, marker: marker, addressBelow: true, buttons: it.Buttons,
	}}
	if spans := origin(it); len(spans) > 0 {
		out = append(out, paragraph{spans: spans, before: lineSeam, margin: margin})
	}
	if quoted := strings.Trim(guard.Clean(it.Code), "\n"); strings.TrimSpace(quoted) != "" {
		out = append(out, paragraph{spans: []span{{text: quoted}}, before: lineSeam, margin: margin, box: box{pre: true}})
	}
	if summary := strings.TrimSpace(guard.Clean(it.Summary)); summary != "" {
		out = append(out, paragraph{spans: []span{{text: summary}}, before: lineSeam, margin: margin})
	}
	if remark := strings.TrimSpace(guard.Clean(it.Remark)); remark != "" {
		out = append(out, paragraph{spans: []span{{text: remark}}, before: lineSeam, margin: margin + quoteMark, box: box{quote: true}})
	}
	return out
}

// origin names an item's source, and the other places that carry it.
func origin(it delivery.Item) []span {
	spans := []span{{text: guard.Line(it.Source), style: faint}}
	for i, other := range it.Also {
		lead := ", "
		if i == 0 {
			lead = "also "
			if spans[0].text != "" {
				lead = dot + lead
			}
		}
		spans = append(spans, span{text: lead, style: faint})
		spans = append(spans, link([]span{{text: guard.Line(other.Title)}}, other.URL, true)...)
	}
	return merged(spans)
}

func sources(list []delivery.Source) []paragraph {
	if len(list) == 0 {
		return nil
	}
	out := heading("Sources")
	for i, source := range list {
		out = append(out, paragraph{
			spans:  link([]span{{text: guard.Line(source.Title)}}, source.URL, true),
			before: lineSeam, marker: fmt.Sprintf("[%d] ", i+1), addressBelow: true,
		})
	}
	return out
}

func notes(list []string) []paragraph {
	var out []paragraph
	for _, note := range list {
		if note = strings.TrimSpace(guard.Clean(note)); note != "" {
			out = append(out, paragraph{spans: []span{{text: note}}, before: lineSeam, marker: bullet})
		}
	}
	if len(out) == 0 {
		return nil
	}
	return append(heading("Notes"), out...)
}

func footer(checks []string, f Footer) []paragraph {
	var out []paragraph
	before := itemSeam
	if text := dotted(checks...); text != "" {
		out = append(out, paragraph{spans: []span{{text: text, style: faint}}, before: before})
		before = lineSeam
	}
	if f.RunID == "" {
		return out
	}
	usage := "no model calls"
	if f.Calls > 0 {
		usage = dotted(count(f.Calls, "call"), count(f.Tokens, "token"), f.Cost)
	}
	// As code, the id is copied with one tap.
	spans := []span{{text: dotted(duration(f.Elapsed), usage, "run") + " ", style: faint}, {text: guard.Line(f.RunID), style: code}}
	return append(out, paragraph{spans: spans, before: before})
}

func dotted(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = guard.Line(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, dot)
}

// count returns, for example, "1 call" or "12,400 tokens".
func count(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

func duration(d time.Duration) string {
	if d < 10*time.Second {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}
