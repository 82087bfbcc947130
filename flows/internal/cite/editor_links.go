package cite

import "strings"

var (
	// The label may hold one pair of brackets, and the destination one of parentheses.
	inlineLinkPattern = pattern(`!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(\s*<?((?:[^\s()<>]|\([^\s()]*\))*)>?(?:\s+["'(][^\n)]*\)?["']?)?\s*\)`)
	definitionPattern = pattern(`(?m)^[ \t]*\[[^\]\n]+\]:[ \t]*<?(\S*[./:]\w[^\s>]*)>?(?:[ \t]+["'(].*)?[ \t]*$\n?`)
	autolinkPattern   = pattern(`<([a-zA-Z][a-zA-Z0-9+.-]+:[^\s<>:][^\s<>]*)>`)
	anchorPattern     = pattern(`(?i)<(?:a|img)\s[^<>]*>|</a>`)
)

// editLinks turns a link to a noted source into its mark, keeps an address that
// the owner gave, and removes any other.
func (e *editor) editLinks(text string) string {
	text = definitionPattern().ReplaceAllStringFunc(text, func(line string) string {
		e.link(definitionPattern().FindStringSubmatch(line)[1])
		return ""
	})
	for range 2 { // an image may be the label of a link
		text = inlineLinkPattern().ReplaceAllStringFunc(text, e.inlineLink)
	}
	text = anchorPattern().ReplaceAllStringFunc(text, func(tag string) string {
		replaceLinks(tag, e.link)
		return ""
	})
	text = autolinkPattern().ReplaceAllStringFunc(text, func(link string) string { return e.link(strings.Trim(link, "<>")) })
	// What is still shaped like a link is too odd to take apart, so it is made text.
	return strings.ReplaceAll(e.bareHosts(replaceLinks(text, e.link)), "](", "] (")
}

var bareHostPattern = pattern(`(?:[\w.+-]+@)?(?:` + inHost + `+\.)+` + inHost + `{2,}`)

// bareHosts sets as code each name that chat would turn into a link. Removing it
// would take ASP.NET and main.py too.
func (e *editor) bareHosts(text string) string {
	return bareHostPattern().ReplaceAllStringFunc(text, func(name string) string {
		if !isAddress(name) {
			return name
		}
		return e.hold(piece{text: "`" + name + "`"})
	})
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
		return e.hold(piece{text: "<" + known.url + ">"})
	}
	e.links++
	return linkRemoved
}

// code keeps the addresses that an example needs: placeholders, those of the
// sources and the owner, and those in a checked quote.
func (e *editor) code(text string) string {
	return replaceLinks(text, func(address string) string {
		known, ok := e.sources.find(address)
		if ok && (known.owners || e.noted[known.id].id != "") || e.quotedLinks[identity(address)] || isPlaceholder(address) {
			return address
		}
		e.links++
		return linkRemoved
	})
}
