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

// phoneColumns is how much fixed-width text a chat shows on a line of a phone.
const phoneColumns = 36

// Document lays out, for chat, all of a report but its files and its own buttons.
func Document(r delivery.Report, f Footer) []Paragraph { return document(r, f, phoneColumns) }

// document keeps as tables those that fit width, or all of them if that is zero.
func document(r delivery.Report, f Footer, width int) []Paragraph {
	allowed := allowedIn(r)
	doc := slices.Concat(heading(r.Title), markdown(r.Markdown, width, allowed.has))
	for i, it := range r.Items {
		doc = append(doc, item(i+1, it)...)
	}
	return allowed.apply(slices.Concat(doc, sources(r.Sources), notes(r.Notes), footer(r.Checks, f)))
}

func heading(text string) []Paragraph {
	if text = guard.Line(text); text == "" {
		return nil
	}
	return []Paragraph{{Spans: []Span{{Text: text, Style: Bold}}, Before: ItemSeam, Heading: true}}
}

func item(number int, it delivery.Item) []Paragraph {
	marker := strconv.Itoa(number) + ". "
	margin := strings.Repeat(" ", len(marker))
	out := []Paragraph{{
		Spans:  link([]Span{{Text: guard.Line(it.Title), Style: Bold}}, it.URL, true),
		Before: ItemSeam, Heading: true, Marker: marker, addressBelow: true, Buttons: it.Buttons,
	}}
	if spans := origin(it); len(spans) > 0 {
		out = append(out, Paragraph{Spans: spans, Before: LineSeam, margin: margin})
	}
	if quoted := strings.Trim(guard.Clean(it.Code), "\n"); strings.TrimSpace(quoted) != "" {
		out = append(out, Paragraph{Spans: []Span{{Text: quoted}}, Before: LineSeam, margin: margin, Box: Box{Pre: true}})
	}
	if summary := strings.TrimSpace(guard.Clean(it.Summary)); summary != "" {
		out = append(out, Paragraph{Spans: []Span{{Text: summary}}, Before: LineSeam, margin: margin})
	}
	if remark := strings.TrimSpace(guard.Clean(it.Remark)); remark != "" {
		out = append(out, Paragraph{Spans: []Span{{Text: remark}}, Before: LineSeam, margin: margin + quoteMark, Box: Box{Quote: true}})
	}
	return out
}

// origin names an item's source, the other places that carry it, and its threads.
func origin(it delivery.Item) []Span {
	spans := []Span{{Text: guard.Line(it.Source), Style: Faint}}
	for i, other := range it.Also {
		lead := ", "
		if i == 0 {
			lead = "also "
			if spans[0].Text != "" {
				lead = dot + lead
			}
		}
		spans = append(spans, Span{Text: lead, Style: Faint})
		spans = append(spans, link([]Span{{Text: guard.Line(other.Title)}}, other.URL, true)...)
	}
	for _, thread := range it.Comments {
		if TextOf(spans) != "" {
			spans = append(spans, Span{Text: dot, Style: Faint})
		}
		spans = append(spans, link([]Span{{Text: guard.Line(thread.Title)}}, thread.URL, true)...)
	}
	return merged(spans)
}

func sources(list []delivery.Source) []Paragraph {
	if len(list) == 0 {
		return nil
	}
	out := heading("Sources")
	for i, source := range list {
		out = append(out, Paragraph{
			Spans:  link([]Span{{Text: guard.Line(source.Title)}}, source.URL, true),
			Before: LineSeam, Marker: fmt.Sprintf("[%d] ", i+1), addressBelow: true,
		})
	}
	return out
}

func notes(list []string) []Paragraph {
	var out []Paragraph
	for _, note := range list {
		if note = strings.TrimSpace(guard.Clean(note)); note != "" {
			out = append(out, Paragraph{Spans: []Span{{Text: note}}, Before: LineSeam, Marker: bullet})
		}
	}
	if len(out) == 0 {
		return nil
	}
	return append(heading("Notes"), out...)
}

func footer(checks []string, f Footer) []Paragraph {
	var out []Paragraph
	before := ItemSeam
	if text := dotted(checks...); text != "" {
		out = append(out, Paragraph{Spans: []Span{{Text: text, Style: Faint}}, Before: before})
		before = LineSeam
	}
	if f.RunID == "" {
		return out
	}
	usage := "no model calls"
	if f.Calls > 0 {
		usage = dotted(Count(f.Calls, "call"), Count(f.Tokens, "token"), f.Cost)
	}
	// As code, the id is copied with one tap.
	spans := []Span{{Text: dotted(duration(f.Elapsed), usage, "run") + " ", Style: Faint}, {Text: guard.Line(f.RunID), Style: Code}}
	return append(out, Paragraph{Spans: spans, Before: before})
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

// Count returns, for example, "1 call" or "12,400 tokens".
func Count(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

func duration(d time.Duration) string {
	if d < 10*time.Second {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}
