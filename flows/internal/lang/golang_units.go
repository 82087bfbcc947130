package lang

import (
	"fmt"
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"go/types"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type goFile struct {
	*File
	tree *ast.File
	// handles are the names of parameters and fields of a testing type.
	handles map[string]bool
}

func goUnits(f *File) {
	// A file with errors still gives a partial tree, and the compiler will name them.
	tree, _ := parser.ParseFile(gotoken.NewFileSet(), f.Path, f.Text, parser.ParseComments|parser.SkipObjectResolution)
	g := goFile{File: f, tree: tree, handles: map[string]bool{}}
	f.tables = map[int]bool{}
	ast.Inspect(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CompositeLit:
			f.tables[g.tokenAt(n.Lbrace)] = true
		case *ast.Field:
			if t := types.ExprString(n.Type); t == "*T" || hasSuffix(t, ".T", ".TB", ".F") {
				for _, name := range n.Names {
					g.handles[name.Name] = true
				}
			}
		}
		return true
	})
	for _, decl := range tree.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			g.function(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				g.spec(spec)
			}
		}
	}
}

func (g goFile) tokenAt(p gotoken.Pos) int {
	return sort.Search(len(g.tokens), func(i int) bool { return g.tokens[i].at >= int32(p-g.tree.FileStart) })
}

func (g goFile) spanOf(n ast.Node) span {
	from := g.tokenAt(n.Pos())
	return span{from, max(from, g.tokenAt(n.End()))}
}

func (g goFile) spec(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			if name.Name != "_" {
				g.add(Unit{Name: name.Name, kind: value, span: g.spanOf(spec), checks: g.checks(spec)})
			}
		}
	case *ast.TypeSpec:
		g.add(Unit{Name: spec.Name.Name, kind: binding, span: g.spanOf(spec)})
		if fields, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					g.add(Unit{Name: name.Name, kind: binding, class: spec.Name.Name, span: g.spanOf(field)})
				}
			}
		}
	}
}

func (g goFile) function(decl *ast.FuncDecl) {
	if decl.Body == nil {
		return
	}
	u := Unit{Name: decl.Name.Name, kind: function, span: g.spanOf(decl), checks: g.checks(decl.Body)}
	params := decl.Type.Params.List
	switch {
	case decl.Recv != nil || !strings.HasSuffix(g.Path, "_test.go"):
	case u.Name == "TestMain" || u.Name == "init":
		u.kind = hook
	case isGoTest(u.Name, "Test") && len(params) == 1:
		u.kind, g.handle = test, types.ExprString(params[0].Type)
	case isGoTest(u.Name, "Fuzz"):
		u.kind = test
	case isGoTest(u.Name, "Example") && g.hasOutput(decl):
		u.kind, u.checks = test, true
	}
	g.add(u)
	if u.kind != test {
		return
	}
	ast.Inspect(decl.Body, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 2 && g.method(call) == "Run" {
			sub := Unit{kind: test, class: u.Name, nested: true, Computed: true, span: g.spanOf(call)}
			if title, ok := call.Args[0].(*ast.BasicLit); ok {
				sub.Name, _ = strconv.Unquote(title.Value)
			}
			// A function that is passed by name is taken on trust.
			_, written := call.Args[1].(*ast.FuncLit)
			sub.checks = !written || g.checks(call.Args[1])
			g.add(sub)
		}
		return !g.tooNested()
	})
}

func isGoTest(name, prefix string) bool {
	rest, ok := strings.CutPrefix(name, prefix)
	first, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(first)
}

func (g goFile) hasOutput(decl *ast.FuncDecl) bool {
	return slices.ContainsFunc(g.tree.Comments, func(c *ast.CommentGroup) bool {
		return c.Pos() > decl.Pos() && c.End() < decl.End() && strings.Contains(strings.ToLower(c.Text()), "output:")
	})
}

func (g goFile) isHandle(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		return g.handles[e.Name]
	case *ast.SelectorExpr:
		return g.handles[e.Sel.Name] || e.Sel.Name == "t" || e.Sel.Name == "T"
	}
	return false
}

// method returns the name of the method of a testing value that is called, or "".
func (g goFile) method(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && g.isHandle(selector.X) {
		return selector.Sel.Name
	}
	return ""
}

// checks says whether code that can be reached within the node can fail a test.
func (g goFile) checks(root ast.Node) bool {
	found := false
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			for _, statement := range n.List {
				found = found || g.checks(statement)
				if _, returns := statement.(*ast.ReturnStmt); returns {
					break
				}
			}
			return false
		case *ast.IfStmt:
			if g.vacuous(g.spanOf(n.Cond)) {
				return false
			}
		case *ast.ExprStmt:
			if call, ok := n.X.(*ast.CallExpr); ok {
				found = found || g.isMatcher(call)
			}
		case *ast.CallExpr:
			found = found || g.fails(n)
		}
		return !found
	})
	return found
}

func (g goFile) fails(call *ast.CallExpr) bool {
	switch g.method(call) {
	case "Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow":
		return true
	case "Run":
		return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { _, written := arg.(*ast.FuncLit); return written })
	case "":
	default:
		return false
	}
	// Another package's function that is handed the test and something to look at is taken to check it.
	if _, qualified := call.Fun.(*ast.SelectorExpr); qualified && len(call.Args) > 1 && g.isHandle(call.Args[0]) {
		return !g.vacuousArguments(span{g.tokenAt(call.Args[1].Pos()), g.tokenAt(call.Rparen)})
	}
	return types.ExprString(call.Fun) == "panic"
}

// isMatcher knows the libraries that are handed the test once, beforehand.
func (g goFile) isMatcher(call *ast.CallExpr) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) > 0 && g.isHandle(call.Args[0]) {
		return false
	}
	switch selector.Sel.Name {
	case "To", "ToNot", "NotTo", "Should", "ShouldNot":
		return true
	case "Equal", "NoError", "NoErr", "True", "False", "Nil", "NotNil", "Len", "Contains", "ErrorIs", "Assert":
		return !g.vacuousArguments(g.tokens.inside(g.tokenAt(call.Lparen)))
	}
	return false
}

func plantGo(f *File, _ *Unit, p planted) (name, text string) {
	if f.handle == "" {
		return "", f.Text
	}
	name = "Test" + camel(p.words)
	return name, f.Text + fmt.Sprintf("\nfunc %s(t %s) { t.Errorf(\"got %%d, want %%d\", %d, %d) }\n", name, f.handle, p.got, p.want)
}
