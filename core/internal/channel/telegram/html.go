package telegram

import (
	"slices"
	"strings"

	"aiflow/core/internal/render"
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

// spanTags returns a span's tags, outermost first. Telegram lets code be neither
// styled nor linked, so code wins over a style, and a link over code.
func spanTags(s render.Span) []tag {
	var tags []tag
	if s.URL != "" {
		tags = append(tags, tag{"a", "href", s.URL})
	} else if s.Style&render.Code != 0 {
		return []tag{{name: "code"}}
	}
	if s.Style&render.Bold != 0 {
		tags = append(tags, tag{name: "b"})
	}
	if s.Style&(render.Italic|render.Faint) != 0 {
		tags = append(tags, tag{name: "i"})
	}
	if s.Style&render.Struck != 0 {
		tags = append(tags, tag{name: "s"})
	}
	return tags
}

func boxTags(b render.Box) []tag {
	switch {
	case b.Quote:
		return []tag{{name: "blockquote"}}
	case b.Language != "":
		return []tag{{name: "pre"}, {"code", "class", "language-" + b.Language}}
	case b.Pre:
		return []tag{{name: "pre"}}
	}
	return nil
}

// html closes every tag that it opens, wherever the part was cut.
func (p part) html() string {
	var out strings.Builder
	for len(p) > 0 {
		boxed := render.Leading(p, func(pc piece) bool { return pc.box == p[0].box })
		var inner strings.Builder
		for _, pc := range boxed {
			enclose(&inner, spanTags(pc.Span), escape(pc.Text))
		}
		enclose(&out, boxTags(p[0].box), inner.String())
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
