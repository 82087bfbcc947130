package render

import (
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
		allowed[item.URL], sources = true, append(sources, item.Also...)
	}
	for _, source := range sources {
		allowed[source.URL] = true
	}
	return allowed
}

func (a allowance) has(address string) bool { return a[address] }

// Vouch returns a report's Links, and with them the links of its Markdown that the flow's
// code has made, as opposed to those that stand in what its models have written.
func Vouch(r delivery.Report, written string) []string {
	links, allowed := slices.Clone(r.Links), allowedIn(r)
	var byModel func(string) bool
	markdown(r.Markdown, func(address string) bool {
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
func (a allowance) apply(doc []paragraph) []paragraph {
	for i, p := range doc {
		if p.box.pre {
			continue
		}
		var out []span
		for rest := p.spans; len(rest) > 0; {
			// An address may run through several styles.
			text := leading(rest, func(s span) bool { return s.url == "" && s.style&code == 0 })
			if len(text) == 0 {
				out, rest = append(out, rest[0]), rest[1:]
			} else {
				out, rest = a.settle(out, slices.Clone(text)), rest[len(text):]
			}
		}
		doc[i].spans = merged(out)
	}
	return doc
}

// settle appends spans to out, cut where their links begin and end. It uses them up.
func (a allowance) settle(out, spans []span) []span {
	for part, isLink := range guard.Links(textOf(spans)) {
		for left := len(part); left > 0; {
			piece := spans[0]
			piece.text = piece.text[:min(left, len(piece.text))]
			if spans[0].text, left = spans[0].text[len(piece.text):], left-len(piece.text); spans[0].text == "" {
				spans = spans[1:]
			}
			if isLink && a[part] && isWebAddress(part) {
				piece.url = part
			} else if isLink {
				piece.style = code
			}
			out = append(out, piece)
		}
	}
	return out
}

// defanged is spelledOut for a message without markup, in which code would not stay code.
func defanged(spans []span) string {
	var out []span
	for len(spans) > 0 {
		if text := leading(spans, func(s span) bool { return s.url == "" }); len(text) > 0 {
			out, spans = append(out, span{text: guard.Defang(textOf(text))}), spans[len(text):]
		} else {
			out, spans = append(out, spans[0]), spans[1:]
		}
	}
	return spelledOut(out)
}
