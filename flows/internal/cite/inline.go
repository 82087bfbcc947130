package cite

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
)

// readInlines adds what is inside a node to a leaf.
func (e *editor) readInlines(l *leaf, parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			readText(l, string(node.Value(e.source)))
			if node.SoftLineBreak() || node.HardLineBreak() {
				l.write("\n")
			}
		case *ast.CodeSpan:
			e.readCode(l, node)
		case *ast.Emphasis:
			e.readStyled(l, node, strings.Repeat("*", node.Level))
		case *gfm.Strikethrough:
			e.readStyled(l, node, "~~")
		case *ast.Link:
			e.readLink(l, node, string(node.Destination))
		case *ast.Image:
			e.readLink(l, node, string(node.Destination))
		case *ast.AutoLink:
			label := string(node.Label(e.source))
			if at := node.Pos(); at >= 0 && e.source[at] == '<' && addresses(label) == nil {
				l.writeAs("<", `\<`)
				label += ">"
			}
			readText(l, label)
		case *gfm.TableCell:
			if node.PreviousSibling() != nil {
				l.write(" | ")
			}
			e.readInlines(l, node)
			if lines := node.Lines(); node.NextSibling() == nil && lines.Len() > 0 { // the tree lacks cells past the header's last
				beyond, _, _ := bytes.Cut(e.source[lines.At(0).Stop:], []byte("\n"))
				if extra := strings.Trim(string(beyond), "| \t"); extra != "" {
					readText(l, " | "+extra)
				}
			}
		}
	}
}

func (e *editor) readStyled(l *leaf, node ast.Node, delimiter string) {
	l.writeAs("", delimiter).style = true
	e.readInlines(l, node)
	l.writeAs("", delimiter).style = true
}

// An escape, an entity, or a character that could pair with the markup of an edit.
var escapePattern = lazy.Regexp("\\\\[[:punct:]]|&#?\\w+;|[`\\\\]")

func readText(l *leaf, raw string) {
	done := 0
	for _, at := range escapePattern().FindAllStringIndex(raw, -1) {
		l.write(raw[done:at[0]])
		switch written := raw[at[0]:at[1]]; {
		case len(written) == 1:
			l.writeAs(written, `\`+written)
		case written[0] == '\\':
			l.writeAs(written[1:], written)
		default:
			l.writeAs(string(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(written)))), written)
		}
		done = at[1]
	}
	l.write(raw[done:])
}

// Code that is only an amount or arithmetic is a claim like any other.
var amountPattern = lazy.Regexp(`^[\p{Sc}(v-]?\d[\d\s.,:%\p{Sc}×*/÷+−=≈()-]*(?:\pL{0,12}(?:[ /]\pL{1,12}){0,2})$`)

var digitsPattern = lazy.Regexp(`\b\d`)

func (e *editor) readCode(l *leaf, node *ast.CodeSpan) {
	var code strings.Builder
	for part := node.FirstChild(); part != nil; part = part.NextSibling() {
		if text, ok := part.(*ast.Text); ok {
			code.WriteString(strings.ReplaceAll(string(text.Value(e.source)), "\n", " "))
		}
	}
	if id := strings.Trim(code.String(), "[]"); e.noted[id].id != "" {
		l.write("[" + id + "]")
	} else if span := l.writeAs(code.String(), snip.Code(code.String())); !amountPattern().MatchString(code.String()) {
		if l.settle(span); digitsPattern().MatchString(code.String()) {
			e.codeSpans++
		}
	}
}

// readLink keeps a link's label as text, followed by what stands for its address.
func (e *editor) readLink(l *leaf, node ast.Node, destination string) {
	address := html.UnescapeString(string(util.UnescapePunctuations([]byte(destination))))
	var label leaf
	if text, ok := node.FirstChild().(*ast.Text); ok && node.ChildCount() == 1 {
		readText(&label, string(text.Value(e.source)))
	}
	switch text := string(label.text); {
	case !strings.ContainsAny(address, "./:") && e.noted[address].id == "": // as in handlers[name](request)
		l.write("[")
		e.readInlines(l, node)
		l.write("]")
		l.writeAs("(", `\(`)
		readText(l, destination+")")
		return
	case e.noted[text].id != "":
		l.write("[" + text + "] ")
	case identity(text) != identity(address) && !numberPattern().MatchString(text):
		e.readInlines(l, node)
		l.write(" ")
	}
	e.settleLink(l, l.writeAs(address, ""), true)
}
