package lang

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"path"
	"strings"
)

// Go is the one language that is parsed, since its parser comes with the standard library.
const Go Language = "Go"

var golang = definition{
	name: Go, extensions: []string{".go"},
	isTest:  func(stem string) bool { return strings.HasSuffix(stem, "_test") },
	syntax:  syntax{lineComment: "//", blockComments: true, quotes: []quote{{mark: `"`}, {mark: "'"}, {mark: "`", multiline: true, raw: true}}},
	outline: outlineGo, findUnits: goUnits, plant: plantGo,
	failures: []string{"t.Fatal", "t.Error", "t.Fail", "panic(", "assert.Fail", "require.Fail"},
}

// GoModule returns the module path that a go.mod declares, or "".
func GoModule(manifest string) string {
	for line := range strings.Lines(manifest) {
		if fields := strings.Fields(line); len(fields) >= 2 && fields[0] == "module" {
			return strings.Clone(strings.Trim(fields[1], "\"`"))
		}
	}
	return ""
}

func outlineGo(o *outliner, source string) {
	files := gotoken.NewFileSet()
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution|parser.AllErrors) // a broken file still gives a tree
	lines := files.File(file.FileStart)
	line := func(p gotoken.Pos) int { return lines.PositionFor(min(p, file.FileEnd), false).Line }
	define := func(name, kind string, node ast.Node) {
		start, end := line(node.Pos()), line(node.End()-1)
		o.Symbols = append(o.Symbols, Symbol{o.Path, strings.Clone(name), kind, start, max(start, end)})
	}
	for _, spec := range file.Imports {
		b := Import{Module: strings.Trim(spec.Path.Value, "\"`")}
		if b.Local = packageName(b.Module); spec.Name != nil {
			b.Local = strings.Replace(spec.Name.Name, ".", Everything, 1)
		}
		o.Imports = append(o.Imports, b)
	}
	for _, decl := range file.Decls {
		from := -1
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			from = len(o.Symbols)
			if decl.Recv.NumFields() == 0 {
				define(decl.Name.Name, Function, decl)
			} else {
				define(Qualified(typeName(decl.Recv.List[0].Type), decl.Name.Name), Method, decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					define(spec.Name.Name, Type, spec)
				}
			}
		}
		goCalls(decl, func(receiver string, name *ast.Ident) {
			o.Calls = append(o.Calls, Call{Receiver: receiver, Name: name.Name, Line: int32(line(name.Pos())), From: int32(from)})
		})
	}
}

// packageName is the name that a package at this import path usually has.
func packageName(importPath string) string {
	dir, name := path.Split(importPath)
	if dir != "" && strings.TrimRight(name, "0123456789") == "v" {
		return path.Base(dir)
	}
	return name
}

// goCalls reports the calls in a declaration. Where the source states the type of a
// local variable, that type stands as the receiver.
func goCalls(decl ast.Decl, found func(receiver string, name *ast.Ident)) {
	locals := map[string]string{}
	declare := func(name ast.Expr, typ string) {
		if id, ok := name.(*ast.Ident); ok {
			if earlier, seen := locals[id.Name]; typ == "" || seen && earlier != typ {
				typ = Unknown
			}
			locals[id.Name] = typ
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			for _, name := range node.Names {
				declare(name, typeName(node.Type))
			}
		case *ast.ValueSpec:
			for _, name := range node.Names {
				declare(name, typeName(node.Type))
			}
		case *ast.RangeStmt:
			declare(node.Key, "")
			declare(node.Value, "")
		case *ast.AssignStmt:
			if node.Tok != gotoken.DEFINE {
				break
			}
			for _, value := range node.Rhs { // first, since "store := store.Open()" calls the package
				ast.Inspect(value, visit)
			}
			for i, name := range node.Lhs {
				declare(name, literalType(node.Rhs[min(i, len(node.Rhs)-1)]))
			}
			return false
		case *ast.CallExpr:
			switch fun := bare(node.Fun).(type) {
			case *ast.Ident:
				if locals[fun.Name] == "" {
					found("", fun)
				}
			case *ast.SelectorExpr:
				receiver := Unknown
				if id, ok := fun.X.(*ast.Ident); ok {
					if receiver = locals[id.Name]; receiver == "" {
						receiver = id.Name
					}
				}
				found(receiver, fun.Sel)
			}
		}
		return true
	}
	ast.Inspect(decl, visit)
}

// bare strips pointers and type arguments.
func bare(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.StarExpr:
		return bare(e.X)
	case *ast.IndexExpr:
		return bare(e.X)
	case *ast.IndexListExpr:
		return bare(e.X)
	}
	return expr
}

// typeName returns "T" or "pkg.T", and "" for a type without a name.
func typeName(expr ast.Expr) string {
	switch e := bare(expr).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return Qualified(typeName(e.X), e.Sel.Name)
	}
	return ""
}

func literalType(value ast.Expr) string {
	switch e := value.(type) {
	case *ast.UnaryExpr:
		return literalType(e.X)
	case *ast.CompositeLit:
		return typeName(e.Type)
	}
	return ""
}
