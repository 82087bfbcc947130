package cite

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"
)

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
	return strings.ReplaceAll(e.bareHosts(replaceLinks(text, e.linkOrName)), "](", "] (")
}

var bareHostPattern = pattern(`(?:[\w.+-]+@)?(?:` + inHost + `+\.)+` + inHost + `{2,}`)

// bareHosts sets as code each name that chat would turn into a link. Removing it
// would take ASP.NET and main.py too.
func (e *editor) bareHosts(text string) string {
	return bareHostPattern().ReplaceAllStringFunc(text, func(name string) string {
		if !isAddress(name) {
			return name
		}
		return e.asCode(name)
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
	if returned := e.returnedLinks[identity(address)]; hasScheme(returned) {
		return e.hold(piece{text: "<" + returned + ">"})
	} else if returned != "" {
		return e.asCode(returned)
	}
	e.links++
	return linkRemoved
}

var productPattern = pattern(`^[A-Z][A-Za-z\d]*\.[A-Za-z]+(?:/[A-Z][A-Za-z\d.+#]*)+$`)

// isProductName picks out the likes of ASP.NET/Blazor.
func isProductName(address string) bool { return productPattern().MatchString(address) }

func (e *editor) linkOrName(address string) string {
	if _, known := e.sources.find(address); !known && isProductName(address) && e.keepsName(address) {
		return e.asCode(address)
	}
	return e.link(address)
}

// keepsName says whether an address may stay in code, where it is only a name,
// as an import path is.
func (e *editor) keepsName(address string) bool {
	if lower := strings.ToLower(address); e.names == nil || strings.Contains(lower, "://") || strings.Contains(lower, "www.") {
		return false
	}
	e.names[address] = true
	return true
}

// namesStayInCode asks a Markdown parser, since a stray backtick can turn code
// into prose.
func (e *editor) namesStayInCode(answer string) bool {
	if len(e.names) == 0 {
		return true
	}
	source := []byte(answer)
	prose := []byte(answer)
	blank := func(s gmtext.Segment) { copy(prose[s.Start:s.Stop], strings.Repeat(" ", s.Stop-s.Start)) }
	_ = ast.Walk(goldmark.DefaultParser().Parse(gmtext.NewReader(source)), func(n ast.Node, _ bool) (ast.WalkStatus, error) { // the walker has no error
		if words, ok := n.(*ast.Text); ok && n.Parent().Kind() == ast.KindCodeSpan {
			blank(words.Segment)
		} else if n.Kind() == ast.KindFencedCodeBlock {
			for i := range n.Lines().Len() {
				blank(n.Lines().At(i))
			}
		}
		return ast.WalkContinue, nil
	})
	stay := true
	replaceLinks(string(prose), func(address string) string {
		_, known := e.sources.find(address)
		stay = stay && (known || e.returnedLinks[identity(address)] != "")
		return ""
	})
	return stay
}

// code keeps the addresses that an example needs: placeholders, those of the
// sources and the owner, those in a checked quote or a tool's result, and names.
func (e *editor) code(text string) string {
	return replaceLinks(text, func(address string) string {
		known, ok := e.sources.find(address)
		if ok && (known.owners || e.noted[known.id].id != "") || e.quotedLinks[identity(address)] || isPlaceholder(address) ||
			e.returnedLinks[identity(address)] == address || e.keepsName(address) {
			return address
		}
		e.links++
		return linkRemoved
	})
}
