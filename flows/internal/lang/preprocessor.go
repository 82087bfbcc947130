package lang

import "strings"

// directive reads a line of the preprocessor. Only a #define or an #include leaves a token.
// The branches after one that leaves a bracket open are skipped, since each would open it again.
func (l *lexer) directive(rest string) bool {
	if rest[0] != '#' || !l.freshLine {
		return false
	}
	name, argument, n := directiveAt(rest)
	last := len(l.conditions) - 1
	switch {
	case name == "define" || name == "include":
		l.emit(markup, len(strings.TrimRight(rest[:n], "\r\n")))
		return true
	case strings.HasPrefix(name, "if"):
		if l.conditions = append(l.conditions, len(l.brackets)); name == "if" && hasPrefix(argument, "0", "false") {
			n = branchEnd(rest, n)
		}
	case strings.HasPrefix(name, "el") && last >= 0 && l.conditions[last] != len(l.brackets):
		n = branchEnd(rest, n)
	case name == "endif" && last >= 0:
		l.conditions = l.conditions[:last]
	}
	l.at += n
	l.lineStart = l.at
	return true
}

// directiveAt splits the directive that starts at a #. Its length takes in continued lines and comments.
func directiveAt(text string) (name, argument string, n int) {
	rest := strings.TrimLeft(text[1:], " \t")
	name = rest[:nameLength(rest)]
	for line := range strings.Lines(text) {
		n += len(line)
		if at := strings.LastIndex(line, "/*"); at >= 0 && !strings.Contains(line[at:], "*/") && !strings.Contains(line[:at], `"`) && !strings.Contains(line[:at], "//") {
			n = through(text, n, "*/")
			break
		}
		if !strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`) {
			break
		}
	}
	return name, strings.TrimLeft(rest[len(name):], " \t"), n
}

// branchEnd returns the offset of the line that ends the branch which starts at from.
func branchEnd(text string, from int) int {
	depth := 0
	for line := range strings.Lines(text[from:]) {
		if code := strings.TrimLeft(line, " \t"); strings.HasPrefix(code, "#") {
			switch name, _, _ := directiveAt(code); {
			case strings.HasPrefix(name, "if"):
				depth++
			case depth == 0 && (name == "endif" || strings.HasPrefix(name, "el")):
				return from
			case name == "endif":
				depth--
			}
		}
		from += len(line)
	}
	return from
}
