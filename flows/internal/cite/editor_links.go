package cite

import (
	"strings"

	"aiflow/core/guard"
)

var (
	// The label may hold one pair of brackets, and the destination one of parentheses.
	inlineLinkPattern = pattern(`!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(\s*<?((?:[^\s()<>]|\([^\s()]*\))*)>?(?:\s+["'(][^\n)]*\)?["']?)?\s*\)`)
	definitionPattern = pattern(`(?m)^[ \t]*\[[^\]\n]+\]:[ \t]*<?(\S*[./:]\w[^\s>]*)>?(?:[ \t]+["'(].*)?[ \t]*$\n?`)
	autolinkPattern   = pattern(`<([a-zA-Z][a-zA-Z0-9+.-]+:[^\s<>:][^\s<>]*)>`)
	anchorPattern     = pattern(`(?i)<(?:a|img)\s[^<>]*>|</a>`)
)

// editLinks turns a link to a noted source into its mark, keeps an address that
// the owner gave, and sets any other as code.
func (e *editor) editLinks(text string) string {
	text = definitionPattern().ReplaceAllStringFunc(text, func(line string) string {
		shown := e.link(definitionPattern().FindStringSubmatch(line)[1])
		if e.cites(shown) {
			return ""
		}
		return shown + line[len(strings.TrimSuffix(line, "\n")):]
	})
	for range 2 { // an image may be the label of a link
		text = inlineLinkPattern().ReplaceAllStringFunc(text, e.inlineLink)
	}
	text = anchorPattern().ReplaceAllStringFunc(text, func(tag string) (shown string) {
		for _, address := range addresses(tag) {
			shown += e.link(address) + " "
		}
		return shown
	})
	text = autolinkPattern().ReplaceAllStringFunc(text, func(link string) string { return e.link(strings.Trim(link, "<>")) })
	text = guard.ReplaceLinks(text, func(link string) string {
		if _, known := e.sources.find(link); !namesAPage(link) || !known && isProductName(link) {
			return e.asCode(link)
		}
		return e.link(link)
	})
	// What is still shaped like a link is too odd to take apart, so it is made text.
	return strings.ReplaceAll(text, "](", "] (")
}

func (e *editor) inlineLink(link string) string {
	parts := inlineLinkPattern().FindStringSubmatch(link)
	label, target := parts[1], parts[2]
	if e.noted[target].id != "" {
		return label + " [" + target + "]"
	}
	shown := e.link(target)
	if label == target || isMark(label) && e.noted[label].id == "" {
		return shown
	}
	if isMark(label) {
		label = "[" + label + "]"
	}
	return label + " " + shown
}

// link returns what stands for an address in prose.
func (e *editor) link(address string) string {
	known, ok := e.sources.find(address)
	switch {
	case ok && e.noted[known.id].id != "":
		return e.hold(piece{source: known.id})
	case ok && known.owners:
		return e.allow(known.url)
	}
	returned := e.returnedLinks[identity(address)]
	if guard.HasScheme(returned) {
		return e.allow(returned)
	} else if returned == "" {
		e.links++
	}
	return e.asCode(address)
}

func (e *editor) allow(address string) string {
	e.allowed = append(e.allowed, address)
	return e.hold(piece{text: "<" + address + ">"})
}

var productPattern = pattern(`^[A-Z][A-Za-z\d]*\.[A-Za-z]+(?:/[A-Z][A-Za-z\d.+#]*)+$`)

// isProductName picks out the likes of ASP.NET/Blazor.
func isProductName(address string) bool { return productPattern().MatchString(address) }
