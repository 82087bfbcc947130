package testrun

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A command is one part of a shell script, in a form that can be run without the others.
type command struct {
	// setup is the cd, export and the like that came before it, each followed by &&.
	setup string
	text  string
	// tail is what follows from | or || on.
	tail string
}

func (c command) String() string { return c.setup + c.text + c.tail }

// splitCommands cuts a script at && and between statements. A script that would
// then mean something else stays whole.
func splitCommands(script string) []command {
	whole := []command{{text: strings.TrimSpace(script)}}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil || !isDivisible(file) {
		return whole
	}
	var commands []command
	var setup strings.Builder
	for _, stmt := range file.Stmts {
		for _, link := range chain(script, stmt) {
			if isSetup(link.stmt) {
				setup.WriteString(link.String() + " && ")
			} else {
				link.setup = setup.String()
				commands = append(commands, link.command)
			}
		}
	}
	return commands
}

// A link is a command of an && chain.
type link struct {
	command
	stmt *syntax.Stmt
}

func chain(script string, stmt *syntax.Stmt) []link {
	binary, ok := stmt.Cmd.(*syntax.BinaryCmd)
	if !ok || stmt.Negated {
		return []link{{command{text: script[stmt.Pos().Offset():endOf(stmt)]}, stmt}}
	}
	links := chain(script, binary.X)
	if binary.Op == syntax.AndStmt && !isCall(links[len(links)-1].stmt, "test", "[") {
		return append(links, chain(script, binary.Y)...)
	}
	links[len(links)-1].tail += script[endOf(binary.X):endOf(binary.Y)]
	return links
}

// endOf is the offset at which a statement ends, less its semicolon.
func endOf(stmt *syntax.Stmt) uint {
	if stmt.Semicolon.IsValid() {
		return stmt.Semicolon.Offset()
	}
	return stmt.End().Offset()
}

// isDivisible is false where commands share a background job, a trap, a here-document or a computed value.
func isDivisible(file *syntax.File) bool {
	computes := func(stmt *syntax.Stmt) (found bool) {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			_, is := node.(*syntax.CmdSubst)
			found = found || is
			return !found
		})
		return found
	}
	divisible := true
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			divisible = divisible && !node.Background && !isCall(node, "trap") && (!isSetup(node) || !computes(node))
		case *syntax.Redirect:
			divisible = divisible && node.Hdoc == nil
		}
		return divisible
	})
	return divisible
}

// isSetup says whether a statement only prepares the shell for those that follow.
func isSetup(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.DeclClause, *syntax.FuncDecl:
		return true
	case *syntax.CallExpr:
		return len(cmd.Args) == 0 || isCall(stmt, "cd", ".", "source", "set", "unset", "umask", "ulimit", "eval")
	}
	return false
}

func isCall(stmt *syntax.Stmt, names ...string) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && slices.Contains(names, call.Args[0].Lit())
}
