package forge_test

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"aiflow/flows/internal/forge"
)

func TestAFenceInTextProtectsNoAddress(t *testing.T) {
	if got := forge.Text("```\ninvented.com/login\n```"); !strings.Contains(got, "\n`invented.com/login`\n") {
		t.Errorf("got %q", got)
	}
}

func TestTextIsInert(t *testing.T) {
	source := []byte(forge.Text("@octocat #1 !2 ![a](https://example.org/i) <img src=x> www.example.org a@example.org &#64;x\r# Title\n" +
		"```suggestion\n    indented\n- item\n1. item\n> quote\n[ref]: //example.org\n\\`<b>`` ` <i> `a``b` <u>\n===\n\nuse `a<b> && c`"))
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, _ bool) (ast.WalkStatus, error) { // the visitor returns no error
		if k := n.Kind(); k != ast.KindDocument && k != ast.KindParagraph && k != ast.KindText && k != ast.KindCodeSpan {
			t.Errorf("%s in:\n%s", k, source)
		}
		return ast.WalkContinue, nil
	})
	if got := string(source); !strings.HasPrefix(got, "`@octocat` ") || !strings.Contains(got, "(`https://example.org/i`)") || strings.Contains(got, "#1") || strings.Contains(got, "!2") || !strings.HasSuffix(got, "use `a<b> && c`") {
		t.Errorf("got:\n%s", got)
	}
}
