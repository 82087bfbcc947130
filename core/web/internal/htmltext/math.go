package htmltext

import (
	"slices"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
)

// markMath writes on one line what MathML says by position: (a+b)/2, x_i^2, √(x).
func markMath(n *html.Node) {
	parts := elements(n)
	for _, part := range parts {
		markMath(part)
	}
	if len(parts) > 0 {
		for _, child := range slices.Collect(n.ChildNodes()) {
			if child.Type == html.TextNode && strings.TrimSpace(child.Data) == "" {
				n.RemoveChild(child)
			}
		}
	}
	// join puts a sign before each part but the first, and brackets around a part of several terms.
	join := func(signs ...string) {
		for i, part := range parts[:min(len(parts), len(signs)+1)] {
			if !isTerm(part) {
				wrap(part, "(", ")")
			}
			if i > 0 {
				wrap(part, signs[i-1], "")
			}
		}
	}
	separate := func(sign string) {
		for _, part := range parts[min(len(parts), 1):] {
			wrap(part, sign, "")
		}
	}
	switch n.Data {
	case "mfrac":
		if strings.TrimRight(attr(n, "linethickness"), "ptxem") == "0" {
			join(" choose ")
		} else {
			join("/")
		}
	case "msup", "mover":
		join("^")
	case "msub", "munder":
		join("_")
	case "msubsup", "munderover":
		join("_", "^")
	case "mroot":
		join("^(1/")
		wrap(n, "", ")")
	case "msqrt":
		wrap(n, "√(", ")")
	case "mfenced":
		separate(", ")
		wrap(n, dom.GetAttributeOr(n, "open", "("), dom.GetAttributeOr(n, "close", ")"))
	case "mtable":
		separate("; ")
	case "mtr", "mlabeledtr":
		separate(", ")
	case "mmultiscripts":
		separate(" ")
	case "mspace":
		wrap(n, " ", "")
	default:
		// Terms side by side must not run together: 1 1/2, x^2 3.
		for i := 1; i < len(parts); i++ {
			if a, b := parts[i-1], parts[i]; !is(a, "mo") && !is(b, "mo") && (!isTerm(a) || !isTerm(b) || is(b, "mn")) {
				n.InsertBefore(&html.Node{Type: html.TextNode, Data: " "}, b)
			}
		}
	}
}

// isTerm knows a single number, name or operator.
func isTerm(n *html.Node) bool {
	parts := elements(n)
	return len(parts) == 0 || len(parts) == 1 && is(n, "mrow", "mstyle") && isTerm(parts[0])
}

func elements(parent *html.Node) (found []*html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type == html.ElementNode {
			found = append(found, n)
		}
	}
	return found
}
