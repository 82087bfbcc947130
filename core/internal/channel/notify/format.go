package notify

import (
	"strings"
	"unicode/utf16"

	"aiflow/core/guard"
	"aiflow/core/internal/render"
)

// A format is how a service shows text, and how much of it.
type format struct {
	service string
	// limit is the longest message, in bytes or else in UTF-16 units.
	limit   int
	inUnits bool
	// mentions says that text can notify a user or a room there.
	mentions bool
	// inertCode says that an address in code stays text.
	inertCode bool
	// maxFile is the largest file that it takes.
	maxFile int
	// span and block write markup. Without them, text is plain.
	span  func(render.Span) string
	block func(code string) string
}

var (
	// Slack splits a text of over 4,000 characters itself, wherever that falls.
	slackFormat   = &format{service: "Slack", limit: 4000, inUnits: true, mentions: true, span: slackSpan, block: slackBlock}
	discordFormat = &format{service: "Discord", limit: 2000, inUnits: true, mentions: true, inertCode: true, maxFile: 8 << 20, span: discordSpan, block: fenced}
	// ntfy makes an attachment of a message from 4,096 bytes on.
	ntfyFormat = &format{service: "ntfy", limit: 4000}
	// A Matrix event has up to 65,536 bytes, and JSON may write a byte as six.
	matrixFormat  = &format{service: "Matrix", limit: 10_000, mentions: true}
	mailFormat    = &format{service: "e-mail", limit: 1 << 20}
	webhookFormat = &format{service: "webhook", limit: 1 << 20, mentions: true}
	// anyFormat is for a destination whose service only another machine knows.
	anyFormat = &format{limit: 1 << 20}
)

func (f *format) size(text string) (n int) {
	if !f.inUnits {
		return len(text)
	}
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// unmention puts a zero-width space into all that could start a mention. A webhook may lead to any chat.
func (f *format) unmention(text string) string {
	if f.mentions {
		for _, start := range [][2]string{{"@", "@\u200b"}, {"<!", "<\u200b!"}, {"<#", "<\u200b#"}} {
			text = strings.ReplaceAll(text, start[0], start[1])
		}
	}
	return text
}

// address encodes what would end a link early, or mention a whole room from within it.
func (f *format) address(link string) string {
	var out strings.Builder
	for i := range len(link) {
		c := link[i]
		if strings.IndexByte("<>|`", c) >= 0 || c == '@' && f.mentions && namesAll(link[i+1:]) {
			const hex = "0123456789ABCDEF"
			out.Write([]byte{'%', hex[c>>4], hex[c&15]})
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func namesAll(text string) bool {
	if end := strings.IndexFunc(text, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }); end >= 0 {
		text = text[:end]
	}
	switch strings.ToLower(text) {
	case "room", "everyone", "here", "channel", "all":
		return true
	}
	return false
}

// disarm returns a paragraph's spans with one span for each link, and with no mention and no other link.
func (f *format) disarm(p render.Paragraph) (out []render.Span) {
	for rest := p.Spans; len(rest) > 0; {
		s := rest[0]
		same := render.Leading(rest, func(next render.Span) bool {
			return next.URL == s.URL && (next.Style == s.Style || s.URL != "" || f.span == nil)
		})
		s.Text, rest = render.TextOf(same), rest[len(same):]
		switch {
		case s.URL == s.Text:
			s.URL = f.address(s.URL)
			s.Text = s.URL
		case s.URL != "":
			s.URL, s.Text = f.address(s.URL), f.unmention(guard.ReplaceLinks(guard.Line(s.Text), defangAddress))
		case f.inertCode && (p.Box.Pre || s.Style&render.Code != 0):
			s.Text = f.unmention(s.Text)
		default:
			s.Text = f.unmention(guard.Defang(s.Text))
		}
		out = append(out, s)
	}
	return out
}

// defangAddress leaves a title the bare name of a site.
func defangAddress(link string) string {
	if strings.Contains(link, "/") {
		return guard.Defang(link)
	}
	return link
}

// write returns disarmed spans as the service is to get them.
func (f *format) write(spans []render.Span, box render.Box) string {
	if box.Pre && f.block != nil {
		return f.block(render.TextOf(spans))
	}
	var out strings.Builder
	for _, s := range spans {
		switch {
		case f.span != nil:
			out.WriteString(f.span(s))
		case s.URL == "" || s.URL == s.Text:
			out.WriteString(s.Text)
		default: // the spaces keep what follows out of the link
			out.WriteString(s.Text + " ( " + s.URL + " )")
		}
	}
	if box.Quote {
		return "> " + strings.ReplaceAll(out.String(), "\n", "\n> ")
	}
	return out.String()
}

// styled puts marks around each line of text, inside its outer spaces.
func styled(text string, s render.Style, bold, italic, struck string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		word := strings.TrimSpace(line)
		if word == "" {
			continue
		}
		marked := word
		for _, mark := range []struct {
			on   render.Style
			with string
		}{{render.Code, "`"}, {render.Struck, struck}, {render.Italic | render.Faint, italic}, {render.Bold, bold}} {
			if s&mark.on != 0 {
				marked = mark.with + marked + mark.with
			}
		}
		lines[i] = strings.Replace(line, word, marked, 1)
	}
	return strings.Join(lines, "\n")
}

// noTicks swaps each backtick for a look-alike, since neither service can escape one in code.
func noTicks(text string) string { return strings.ReplaceAll(text, "`", "ˋ") }

func fenced(code string) string {
	return "```\n" + strings.ReplaceAll(code, "``", "ˋˋ") + "\n```"
}

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func slackBlock(code string) string { return fenced(slackEscaper.Replace(code)) }

func slackSpan(s render.Span) string {
	text := noTicks(slackEscaper.Replace(s.Text))
	if s.URL == s.Text {
		return "<" + text + ">"
	} else if s.URL != "" {
		text, s.Style = "<"+slackEscaper.Replace(s.URL)+"|"+text+">", s.Style&^render.Code
	}
	return styled(text, s.Style, "*", "_", "~")
}

var (
	discordEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "#", `\#`)
	labelEscaper   = strings.NewReplacer("[", "(", "]", ")", `\`, "∖", "`", "ˋ")
)

func discordSpan(s render.Span) string {
	text := discordEscaper.Replace(s.Text)
	switch {
	case s.URL == s.Text:
		return "<" + s.URL + ">"
	case s.URL != "":
		text, s.Style = "["+labelEscaper.Replace(s.Text)+"](<"+s.URL+">)", s.Style&^render.Code
	case s.Style&render.Code != 0:
		text = noTicks(s.Text)
	}
	return styled(text, s.Style, "**", "_", "~~")
}
