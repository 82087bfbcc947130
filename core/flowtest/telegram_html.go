package flowtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const tgSpaces = " \t\r\n"

// A tgPage reads Telegram's HTML, which is not the web's: it knows few tags and
// four named entities, and forgives nothing.
type tgPage struct {
	raw  string
	at   int
	open []tgTag

	text     []rune
	links    []string
	ignored  []string
	entities int
	// weight is the size of all entities: the text under each, and its address.
	weight int
}

type tgTag struct {
	name, href string
	// start is where in the text the tag opened.
	start int
}

// parse returns the error that Telegram gives, or "".
func (p *tgPage) parse() (problem string) {
	for problem == "" && p.at < len(p.raw) {
		switch rest := p.raw[p.at:]; {
		case strings.HasPrefix(rest, "</"):
			problem = p.endTag()
		case rest[0] == '<':
			problem = p.startTag()
		default:
			p.text = append(p.text, tgUnescape(p.until("<"))...)
		}
	}
	if problem == "" && len(p.open) > 0 {
		return fmt.Sprintf("Can't find end tag corresponding to start tag %q", p.open[len(p.open)-1].name)
	}
	return problem
}

// until consumes the input up to the first of stops.
func (p *tgPage) until(stops string) string {
	rest := p.raw[p.at:]
	if i := strings.IndexAny(rest, stops); i >= 0 {
		rest = rest[:i]
	}
	p.at += len(rest)
	return rest
}

// take consumes any spaces, and then mark if it is next.
func (p *tgPage) take(mark string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(p.raw[p.at:], tgSpaces), mark)
	p.at = len(p.raw) - len(rest)
	return found
}

func (p *tgPage) startTag() (problem string) {
	offset := p.at
	p.at++
	unclosed := fmt.Sprintf("Unclosed start tag at byte offset %d", offset)
	name := strings.ToLower(p.until(tgSpaces + ">"))
	if p.at == len(p.raw) {
		return unclosed
	}
	const known = "a b strong i em u ins s strike del code pre blockquote span tg-spoiler tg-emoji tg-time"
	if !slices.Contains(strings.Fields(known), name) {
		return fmt.Sprintf("Unsupported start tag %q at byte offset %d", name, offset)
	}
	attributes := map[string]string{}
	for !p.take(">") {
		if p.at == len(p.raw) {
			return unclosed
		}
		attribute := p.until(tgSpaces + "=>")
		if attribute == "" {
			return fmt.Sprintf("Empty attribute name in the tag %q at byte offset %d", name, offset)
		}
		if p.take("=") {
			attributes[attribute] = string(tgUnescape(p.value()))
		}
	}
	if name == "span" && attributes["class"] != "tg-spoiler" {
		return fmt.Sprintf(`Tag "span" must have class "tg-spoiler" at byte offset %d`, offset)
	}
	p.open = append(p.open, tgTag{name: name, href: attributes["href"], start: len(p.text)})
	return ""
}

func (p *tgPage) value() string {
	for _, quote := range []string{`"`, "'"} {
		if p.take(quote) {
			value := p.until(quote)
			p.take(quote)
			return value
		}
	}
	return p.until(tgSpaces + ">")
}

func (p *tgPage) endTag() (problem string) {
	offset := p.at
	if len(p.open) == 0 {
		return fmt.Sprintf("Unexpected end tag at byte offset %d", offset)
	}
	p.at += len("</")
	name := strings.ToLower(p.until(tgSpaces + ">"))
	if !p.take(">") {
		return fmt.Sprintf("Unclosed end tag at byte offset %d", offset)
	}
	tag := p.open[len(p.open)-1]
	if name != "" && name != tag.name {
		return fmt.Sprintf(`Unmatched end tag at byte offset %d, expected "</%s>", found "</%s>"`, offset, tag.name, name)
	}
	p.open = p.open[:len(p.open)-1]
	p.record(tag)
	return ""
}

// record turns a tag that has just closed into an entity, or drops it.
func (p *tgPage) record(tag tgTag) {
	within := func(names ...string) bool {
		return slices.ContainsFunc(p.open, func(outer tgTag) bool { return slices.Contains(names, outer.name) })
	}
	if tag.start == len(p.text) || (tag.name == "code" && within("pre")) {
		return
	}
	p.entities++
	isCode := tag.name == "code" || tag.name == "pre"
	switch {
	case p.entities > 100,
		within("code", "pre"),
		isCode && slices.ContainsFunc(p.open, func(outer tgTag) bool { return outer.name != "blockquote" }),
		tag.name == "blockquote" && within("blockquote"),
		tag.name == "a" && (within("a") || !tgOpens(tag.href)):
		p.ignored = append(p.ignored, tag.name)
		return
	case tag.name == "a":
		p.links = append(p.links, tag.href)
	}
	p.weight += len(p.text) - tag.start + utf8.RuneCountInString(tag.href)
}

// tgOpens reports whether Telegram keeps a link to this address.
func tgOpens(href string) bool {
	scheme, rest, _ := strings.Cut(strings.ToLower(href), "://")
	host := rest[:strings.IndexAny(rest+"/", "/?#")]
	isWeb := scheme == "http" || scheme == "https"
	return scheme == "tg" || (isWeb && strings.ContainsAny(host, ".[") && !strings.ContainsAny(host, tgSpaces))
}

func tgUnescape(raw string) []rune {
	var out []rune
	for raw != "" {
		r, size := utf8.DecodeRuneInString(raw)
		if name, _, ended := strings.Cut(raw[size:min(len(raw), 12)], ";"); r == '&' && ended {
			if meant := tgEntity(name); meant != 0 {
				r, size = meant, len("&;")+len(name)
			}
		}
		out, raw = append(out, r), raw[size:]
	}
	return out
}

// tgEntity returns the character that &name; stands for, or 0.
func tgEntity(name string) rune {
	if digits, numeric := strings.CutPrefix(name, "#"); numeric {
		base := 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, base = hex, 16
		}
		if n, err := strconv.ParseUint(digits, base, 21); err == nil && utf8.ValidRune(rune(n)) {
			return rune(n)
		}
	}
	return map[string]rune{"lt": '<', "gt": '>', "amp": '&', "quot": '"'}[name]
}
