package render

import (
	"maps"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

// An allowance holds the addresses that a report may show as links.
type allowance map[string]bool

func allowedIn(r delivery.Report) allowance {
	allowed := allowance{}
	for _, address := range r.Links {
		allowed[address] = true
	}
	sources := slices.Clone(r.Sources)
	for _, item := range r.Items {
		allowed[item.URL], sources = true, append(append(sources, item.Also...), item.Comments...)
	}
	for _, source := range sources {
		allowed[source.URL] = true
	}
	return allowed
}

// Allowed lists the addresses that a report may show as links.
func Allowed(r delivery.Report) []string { return slices.Collect(maps.Keys(allowedIn(r))) }

func (a allowance) has(address string) bool { return a[address] }

// Vouch returns a report's Links, and with them the links of its Markdown that the flow's
// code has made, as opposed to those that stand in what its models have written.
func Vouch(r delivery.Report, written string) []string {
	links, allowed := slices.Clone(r.Links), allowedIn(r)
	var byModel func(string) bool
	markdown(r.Markdown, 0, func(address string) bool {
		if _, judged := allowed[address]; judged || !isWebAddress(address) {
			return false
		}
		if byModel == nil {
			byModel = guard.Mentions(written)
		}
		if allowed[address] = !byModel(address); allowed[address] {
			links = append(links, address)
		}
		return false
	})
	return links
}

// apply settles each address in the text of a document, where chat would make a link of it:
// it becomes a link if it is allowed, and code if not.
func (a allowance) apply(doc []Paragraph) []Paragraph {
	for i, p := range doc {
		if p.Box.Pre {
			continue
		}
		var out []Span
		for rest := p.Spans; len(rest) > 0; {
			// An address may run through several styles.
			text := Leading(rest, func(s Span) bool { return s.URL == "" && s.Style&Code == 0 })
			if len(text) == 0 {
				out, rest = append(out, rest[0]), rest[1:]
			} else {
				out, rest = a.settle(out, slices.Clone(text)), rest[len(text):]
			}
		}
		doc[i].Spans = merged(out)
	}
	return doc
}

// settle appends spans to out, cut where their links begin and end. It uses them up.
func (a allowance) settle(out, spans []Span) []Span {
	for part, isLink := range guard.Links(TextOf(spans)) {
		for left := len(part); left > 0; {
			piece := spans[0]
			piece.Text = piece.Text[:min(left, len(piece.Text))]
			if spans[0].Text, left = spans[0].Text[len(piece.Text):], left-len(piece.Text); spans[0].Text == "" {
				spans = spans[1:]
			}
			if isLink && a[part] && isWebAddress(part) {
				piece.URL = part
			} else if isLink {
				piece.Style = Code
			}
			out = append(out, piece)
		}
	}
	return out
}

// Defanged returns spans as plain text that keeps their links, for a message without markup,
// in which code would not stay code.
func Defanged(spans []Span) string {
	var out []Span
	for len(spans) > 0 {
		if text := Leading(spans, func(s Span) bool { return s.URL == "" }); len(text) > 0 {
			out, spans = append(out, Span{Text: guard.Defang(TextOf(text))}), spans[len(text):]
		} else {
			out, spans = append(out, spans[0]), spans[1:]
		}
	}
	return spelledOut(out)
}
