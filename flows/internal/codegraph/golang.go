package codegraph

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"path"
	"strings"
)

func (o *outline) readGo(source string) {
	files := gotoken.NewFileSet()
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution|parser.AllErrors) // a broken file still gives a tree
	lines := files.File(file.FileStart)
	line := func(p gotoken.Pos) int { return lines.PositionFor(min(p, file.FileEnd), false).Line }
	define := func(name, kind string, node ast.Node) {
		start, end := line(node.Pos()), line(node.End()-1)
		o.symbols = append(o.symbols, Symbol{o.path, strings.Clone(name), kind, start, max(start, end)})
	}
	for _, spec := range file.Imports {
		b := binding{module: strings.Trim(spec.Path.Value, "\"`")}
		if b.local = packageName(b.module); spec.Name != nil {
			b.local = strings.Replace(spec.Name.Name, ".", everything, 1)
		}
		o.imports = append(o.imports, b)
	}
	for _, decl := range file.Decls {
		from := -1
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			from = len(o.symbols)
			if decl.Recv.NumFields() == 0 {
				define(decl.Name.Name, Function, decl)
			} else {
				define(qualified(typeName(decl.Recv.List[0].Type), decl.Name.Name), Method, decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					define(spec.Name.Name, Type, spec)
				}
			}
		}
		goCalls(decl, func(receiver string, name *ast.Ident) {
			o.calls = append(o.calls, call{receiver, name.Name, int32(line(name.Pos())), int32(from)})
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
				typ = unknown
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
				receiver := unknown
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
		return qualified(typeName(e.X), e.Sel.Name)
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
