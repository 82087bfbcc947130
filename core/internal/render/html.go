package render

import (
	"slices"
	"strings"
)

// A tag is one of Telegram's, with at most one attribute.
type tag struct{ name, attribute, value string }

func (t tag) start() string {
	if t.attribute == "" {
		return "<" + t.name + ">"
	}
	return "<" + t.name + " " + t.attribute + `="` + strings.ReplaceAll(escape(t.value), `"`, "&quot;") + `">`
}

func (t tag) end() string { return "</" + t.name + ">" }

// tags returns a span's tags, outermost first. Telegram lets code be neither
// styled nor linked, so code wins over a style, and a link over code.
func (s span) tags() []tag {
	var tags []tag
	if s.url != "" {
		tags = append(tags, tag{"a", "href", s.url})
	} else if s.style&code != 0 {
		return []tag{{name: "code"}}
	}
	if s.style&bold != 0 {
		tags = append(tags, tag{name: "b"})
	}
	if s.style&(italic|faint) != 0 {
		tags = append(tags, tag{name: "i"})
	}
	if s.style&struck != 0 {
		tags = append(tags, tag{name: "s"})
	}
	return tags
}

func (b box) tags() []tag {
	switch {
	case b.quote:
		return []tag{{name: "blockquote"}}
	case b.language != "":
		return []tag{{name: "pre"}, {"code", "class", "language-" + b.language}}
	case b.pre:
		return []tag{{name: "pre"}}
	}
	return nil
}

// html closes every tag that it opens, wherever the part was cut.
func (p part) html() string {
	var out strings.Builder
	for len(p) > 0 {
		boxed := leading(p, func(pc piece) bool { return pc.box == p[0].box })
		var inner strings.Builder
		for _, pc := range boxed {
			enclose(&inner, pc.tags(), escape(pc.text))
		}
		enclose(&out, p[0].box.tags(), inner.String())
		p = p[len(boxed):]
	}
	return out.String()
}

func enclose(out *strings.Builder, tags []tag, content string) {
	for _, t := range tags {
		out.WriteString(t.start())
	}
	out.WriteString(content)
	for _, t := range slices.Backward(tags) {
		out.WriteString(t.end())
	}
}

// escape touches only what it must, so that the HTML reads like the text.
func escape(text string) string {
	text = strings.ReplaceAll(text, "&", "&amp;")
	text = strings.ReplaceAll(text, "<", "&lt;")
	return strings.ReplaceAll(text, ">", "&gt;")
}
