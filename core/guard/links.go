package guard

import (
	"html"
	"iter"
	"maps"
	"net/netip"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"
	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"aiflow/core/text/lazy"
)

// label is a part of a host that has no scheme before it. Only scripts with
// spaces count, or a host would swallow the words before it.
const label = `[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\d][\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\d_-]*`

// A link starts with a scheme, with a host, or with the @ of a Telegram user. A host in a script
// without spaces is known only by its ending, in the last form.
var linkStart = lazy.Regexp(`(?i)[a-z][a-z0-9+]*://|(?:` + label + `\.)+(?:xn--[a-z\d-]+|\d+|[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}]{2,})(?::\d+)?|` +
	`\B@[a-z]\w{3,}|\pL\.[a-z]{2,}\b`)

// Links cuts text into stretches, and says of each whether a chat app, a forge or a terminal
// would make a link of it: an address with a scheme, a bare host such as example.com/login or
// main.py, an e-mail address, or a user's @name.
func Links(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		done := 0
		for at, wordEnd := 0, 0; at < len(text); {
			if at >= wordEnd {
				at, wordEnd = nextCandidate(text, at)
			}
			match := linkStart().FindStringIndex(text[at:wordEnd])
			if match == nil {
				at = wordEnd
				continue
			}
			from, to := at+match[0], at+match[1]
			start := text[from:to]
			if at = to; !isLinkStart(start) {
				continue
			}
			if scheme := strings.HasSuffix(start, "://"); scheme || start[0] != '@' && to < len(text) && strings.ContainsRune("/?#", rune(text[to])) {
				if at += restOfAddress(text[to:], scheme); scheme && at == to {
					continue
				}
			} else {
				at += restOfName(text[to:])
			}
			if before, isMail := strings.CutSuffix(text[done:from], "@"); isMail {
				from = done + len(strings.TrimRightFunc(before, func(r rune) bool { return r < utf8.RuneSelf && isAlphanumeric(r) || strings.ContainsRune("._+-", r) }))
			}
			if from > done && !yield(text[done:from], false) || !yield(text[from:at], true) {
				return
			}
			done = at
		}
		if done < len(text) {
			yield(text[done:], false)
		}
	}
}

// nextCandidate finds the next word that has a dot, a colon or an @ before its end, which
// spares the others the pattern. With none left, the word is empty.
func nextCandidate(text string, at int) (from, to int) {
	const spaces = " \t\n"
	for i := at; i+1 < len(text); i++ {
		if c := text[i]; (c == '.' || c == ':' || c == '@') && text[i+1] > ' ' {
			from, to = at+strings.LastIndexAny(text[at:i], spaces)+1, len(text)
			if end := strings.IndexAny(text[i:], spaces); end >= 0 {
				to = i + end
			}
			return from, to
		}
	}
	return len(text), len(text)
}

// ReplaceLinks replaces each of the Links in text.
func ReplaceLinks(text string, replace func(link string) string) string {
	var out strings.Builder
	for part, isLink := range Links(text) {
		if isLink {
			part = replace(part)
		}
		out.WriteString(part)
	}
	return out.String()
}

// WebLinks returns the Links in text that start with http:// or https://.
func WebLinks(text string) (links []string) {
	for part, isLink := range Links(text) {
		if isLink && isOneAddress(part) {
			links = append(links, part)
		}
	}
	return links
}

// Inert sets each of the Links in text as code, for a reader that takes the text for
// Markdown. One that is between backticks or in a fenced block already stays as it is.
func Inert(text string) string {
	fenced := fencedLines(text)
	shown := inertBut(fenced, text)
	if !maps.Equal(fencedLines(shown), fenced) {
		return inertBut(nil, text) // the new backticks have undone a fence
	}
	return shown
}

// fencedLines numbers, from 0, the lines of Markdown that stand in fenced blocks.
func fencedLines(markdown string) map[int]bool {
	if !strings.Contains(markdown, "```") {
		return nil
	}
	lines, number, counted := map[int]bool{}, 0, 0
	tree := goldmark.DefaultParser().Parse(gmtext.NewReader([]byte(markdown)))
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if block, is := node.(*ast.FencedCodeBlock); is && entering {
			for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
				number, counted = number+strings.Count(markdown[counted:line.Start], "\n"), line.Start
				lines[number] = true
			}
		}
		return ast.WalkContinue, nil
	})
	return lines
}

func inertBut(spared map[int]bool, text string) string {
	var out strings.Builder
	for number, line := range strings.SplitAfter(text, "\n") {
		if spared[number] {
			out.WriteString(line)
			continue
		}
		parts := strings.Split(line, "`")
		for i, part := range parts {
			unclosed := i%2 == 1 && i == len(parts)-1
			shown := part
			if i%2 == 0 || unclosed {
				shown = ReplaceLinks(part, func(link string) string { return "`" + link + "`" })
			}
			if unclosed && shown != part {
				out.WriteString("'") // a backtick would pair with the link's
			} else if i > 0 {
				out.WriteString("`")
			}
			out.WriteString(shown)
		}
	}
	return out.String()
}

// Defang breaks each of the Links in text, as in example[.]com, for a message that has no markup.
func Defang(text string) string {
	return ReplaceLinks(text, strings.NewReplacer(".", "[.]", "://", "[:]//", "@", "[@]").Replace)
}

// restOfAddress measures how much of text belongs to the address before it, and
// not to the sentence around that.
func restOfAddress(text string, hostNext bool) int {
	end, depth, inQuery := len(text), 0, false
	for at, r := range text {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '?':
			inQuery = true
		}
		// Outside a query or an IPv6 host, a square bracket starts a citation.
		if depth < 0 || r == '[' && !inQuery && (at > 0 || !hostNext) ||
			unicode.IsSpace(r) || unicode.Is(unicode.Co, r) || strings.ContainsRune("<>\"“”«»`，。；、（）「」【】", r) {
			end = at
			break
		}
	}
	return len(strings.TrimRight(text[:end], `.,;:!?'’*_~|\…`))
}

// restOfName keeps a name such as limits.day_cost, which only starts like a host, in one piece.
// It takes nothing that may be the start of another link.
func restOfName(text string) int {
	if !strings.HasPrefix(text, "_") {
		return 0
	}
	rest := strings.TrimLeft(text, "_abcdefghijklmnopqrstuvwxyz")
	if next, _ := utf8.DecodeRuneInString(rest); isAlphanumeric(next) || next == '+' || strings.HasPrefix(rest, "://") {
		return 0
	}
	return len(strings.TrimRight(text[:len(text)-len(rest)], "_"))
}

// isLinkStart tells sqlite.org from Node.js and 1.5.
func isLinkStart(text string) bool {
	if strings.HasSuffix(text, "://") || text[0] == '@' || strings.HasPrefix(strings.ToLower(text), "www.") {
		return true
	}
	host := Host(text)
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	ending := host[strings.LastIndex(host, ".")+1:]
	if len(ending) > utf8.RuneCountInString(ending) {
		ending, _ = idna.ToASCII(ending) // what cannot be encoded is on no list
	}
	_, listed := publicsuffix.PublicSuffix("a." + ending)
	return listed || ending == "example" || ending == "invalid" || ending == "onion" || ending == "ton"
}

// HasScheme reports whether a link starts with the likes of https://.
func HasScheme(link string) bool {
	before, _, found := strings.Cut(link, "://")
	return found && !strings.ContainsAny(before, "/.?")
}

// Host returns a link's host in lower case. It works on what url.Parse refuses too,
// such as a stray % in the path.
func Host(link string) string {
	if HasScheme(link) {
		_, link, _ = strings.Cut(link, "://")
	}
	if end := strings.IndexAny(link, `/?#\`); end >= 0 {
		link = link[:end]
	}
	u := url.URL{Host: link[strings.LastIndex(link, "@")+1:]}
	return strings.ToLower(u.Hostname())
}

// Mentions returns a test of whether text holds a link, however it is spelled there:
// with escapes, entities or emphasis inside, or without its scheme.
func Mentions(text string) func(link string) bool {
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if !isAlphanumeric(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, text)
	}
	plain, decoded := letters(text), letters(html.UnescapeString(text))
	return func(link string) bool {
		if HasScheme(link) {
			_, link, _ = strings.Cut(link, "://")
		}
		link = letters(link)
		return strings.Contains(plain, link) || strings.Contains(decoded, link)
	}
}
