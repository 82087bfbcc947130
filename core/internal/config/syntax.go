package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
)

const noBreakSpace = "\u00a0"

// unpasted undoes what copying from a page or a chat does to a config: the Markdown fence
// around it, and no-break spaces where YAML needs plain ones. Those within a value stay, and
// so do the numbers of the lines.
func unpasted(text string) string {
	if !strings.Contains(text, "```") && !strings.Contains(text, noBreakSpace) {
		return text
	}
	text = regexp.MustCompile("(?m)^```+[ \\w]*$").ReplaceAllString(text, "")
	// A line's indent, dashes and key; the space before a comment; and a line's end.
	structure := regexp.MustCompile(`(?m)^[- \x{a0}]*(?:[\w./-]+[ \x{a0}]*:[ \x{a0}]*)?|\x{a0}(?:#|$)[ \x{a0}]*|[ \x{a0}]+$`)
	return structure.ReplaceAllStringFunc(text, func(part string) string { return strings.ReplaceAll(part, noBreakSpace, " ") })
}

// heldColon, which is no character, stands in for a colon while the text is scanned.
const heldColon = '\uffff'

// holdColons hides each colon that is inside a word. Within braces the library would end a key
// there, and so break up http://host:8080, qwen3:8b and 07:30.
func holdColons(text string) string {
	runes := []rune(text)
	inWord := func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`"'[]{},`, r) }
	for i := 1; i < len(runes)-1; i++ {
		if runes[i] == ':' && inWord(runes[i-1]) && inWord(runes[i+1]) {
			runes[i] = heldColon
		}
	}
	return string(runes)
}

func (c *Config) parse(text string) (ast.Node, error) {
	tokens := lexer.Tokenize(holdColons(unpasted(text)))
	for _, token := range tokens {
		token.Value = strings.ReplaceAll(token.Value, string(heldColon), ":")
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		// The library's own text shows nearby lines, which may hold a secret.
		problem := syntax.GetMessage()
		if strings.Contains(problem, "'\t'") {
			problem = "YAML takes no tab here: indent with spaces"
		} else if strings.Contains(problem, "not allowed in this context") {
			problem = "YAML cannot read this line: check its indent, and put quotes around a value that starts with * or holds a colon"
		}
		return nil, fmt.Errorf("%s:%d: %s", c.Path, syntax.GetToken().Position.Line, problem)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	var root ast.Node
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if root != nil {
			return nil, c.decoder().fail(doc.Body, "", "a second YAML document starts here: remove the --- above it")
		}
		root = doc.Body
	}
	return root, nil
}

// entry returns a pair's key and value. It reads {day_cost:2}, which to YAML is a key alone, as
// it is meant.
func entry(pair *ast.MappingValueNode) (string, *ast.MappingValueNode) {
	key := *pair.Key.GetToken()
	name, value, joined := strings.Cut(key.Value, ":")
	if !joined || pair.Value.Type() != ast.NullType || key.Next != nil && key.Next.Value == ":" {
		return strings.TrimSpace(key.Value), pair
	}
	key.Value = value
	return strings.TrimSpace(name), ast.MappingValue(pair.Start, pair.Key, ast.String(&key))
}
