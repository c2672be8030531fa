// Writes a syntax tree as bytes that are equal exactly for programs of the same meaning.

package main

import (
	"encoding/binary"
	"go/ast"
	"go/constant"
	"go/token"
	"reflect"
	"sort"
	"strconv"
	"strings"
)

// A node is written as its type's name, its details, its children, and an empty name.
type encoder struct {
	out        []byte
	ancestors  []ast.Node
	directives []*ast.Comment // Those that are not written yet.
	problem    *syntaxError
}

func encode(file *ast.File, sizeHint int) ([]byte, *syntaxError) {
	e := encoder{out: make([]byte, 0, 4*sizeHint), directives: directivesOf(file)}
	ast.Walk(&e, file)
	for _, directive := range e.directives {
		e.text(strings.TrimSpace(directive.Text))
	}
	return e.out, e.problem
}

func (e *encoder) number(value int) {
	e.out = binary.AppendUvarint(e.out, uint64(value))
}

func (e *encoder) text(value string) {
	e.number(len(value))
	e.out = append(e.out, value...)
}

func (e *encoder) flags(values ...bool) {
	bits := 0
	for place, value := range values {
		if value {
			bits |= 1 << place
		}
	}
	e.number(bits)
}

func (e *encoder) Visit(node ast.Node) ast.Visitor {
	switch n := node.(type) {
	case nil:
		last := len(e.ancestors) - 1
		if _, ok := e.ancestors[last].(*ast.ParenExpr); !ok {
			e.text("")
		}
		e.ancestors = e.ancestors[:last]
		return nil
	case *ast.Ident:
		e.text("i")
		e.text(n.Name)
		return nil
	case *ast.BasicLit:
		e.text(n.Kind.String())
		e.text(valueOf(n))
		return nil
	case *ast.CommentGroup, *ast.EmptyStmt:
		return nil
	case *ast.ParenExpr:
		e.ancestors = append(e.ancestors, node)
		return e
	case *ast.FieldList:
		// The details of its owner say which list is missing.
		if len(n.List) == 0 {
			return nil
		}
	case *ast.GenDecl:
		if n.Tok == token.IMPORT {
			e.imports(n)
			return nil
		}
	case *ast.FuncDecl, *ast.ValueSpec, *ast.TypeSpec:
		e.directivesBefore(node.Pos())
	}
	if message := misuseOf(node, e.ancestors); message != "" && e.problem == nil {
		e.problem = &syntaxError{node.Pos(), message}
	}
	e.text(reflect.TypeOf(node).String()[len("*ast."):])
	e.details(node)
	e.ancestors = append(e.ancestors, node)
	return e
}

// Writes what the children do not show: operators, and which child has which role.
func (e *encoder) details(node ast.Node) {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		e.number(int(n.Op))
	case *ast.UnaryExpr:
		e.number(int(n.Op))
	case *ast.CallExpr:
		e.flags(n.Ellipsis.IsValid())
	case *ast.CompositeLit:
		e.flags(n.Type != nil)
	case *ast.SliceExpr:
		e.flags(n.Low != nil, n.High != nil, n.Max != nil, n.Slice3)
	case *ast.ChanType:
		e.number(int(n.Dir))
	case *ast.FuncType:
		e.flags(n.TypeParams.NumFields() > 0, n.Params.NumFields() > 0, n.Results.NumFields() > 0)
	case *ast.Field:
		e.number(len(n.Names))
	case *ast.AssignStmt:
		e.number(int(n.Tok))
		e.number(len(n.Lhs))
	case *ast.IncDecStmt:
		e.number(int(n.Tok))
	case *ast.BranchStmt:
		e.number(int(n.Tok))
	case *ast.CaseClause:
		e.number(len(n.List))
	case *ast.CommClause:
		e.flags(n.Comm != nil)
	case *ast.ForStmt:
		e.flags(n.Init != nil, n.Cond != nil, n.Post != nil)
	case *ast.RangeStmt:
		e.number(int(n.Tok))
	case *ast.GenDecl:
		e.number(int(n.Tok))
	case *ast.ValueSpec:
		e.number(len(n.Names))
		e.flags(n.Type != nil)
	case *ast.TypeSpec:
		e.flags(n.Assign.IsValid())
	}
}

func (e *encoder) directivesBefore(place token.Pos) {
	for len(e.directives) > 0 && e.directives[0].Pos() < place {
		e.text(strings.TrimSpace(e.directives[0].Text))
		e.directives = e.directives[1:]
	}
}

// Writes a declaration as the set of its whole imports.
func (e *encoder) imports(declaration *ast.GenDecl) {
	var imports []string
	for _, item := range declaration.Specs {
		spec := item.(*ast.ImportSpec)
		path := valueOf(spec.Path)
		if !isImportPath(path) && e.problem == nil {
			e.problem = &syntaxError{spec.Path.Pos(), "invalid import path"}
		}
		lines := []string{strconv.Quote(path)}
		if spec.Name != nil {
			lines[0] += spec.Name.Name
		}
		if path == "C" {
			lines = append(lines, preambleOf(spec, declaration)...)
		}
		imports = append(imports, strings.Join(lines, "\n"))
	}
	sort.Strings(imports)
	e.text("import")
	for i, whole := range imports {
		if i == 0 || whole != imports[i-1] {
			e.text(whole)
		}
	}
	e.text("")
}

func valueOf(literal *ast.BasicLit) string {
	text := literal.Value
	switch {
	case literal.Kind == token.STRING:
		if value, err := strconv.Unquote(text); err == nil {
			return value
		}
	case literal.Kind == token.INT && (text == "0" || text[0] != '0' && !strings.Contains(text, "_")):
		return text
	default:
		if value := constant.MakeFromLiteral(text, literal.Kind, 0); value.Kind() != constant.Unknown {
			return value.ExactString()
		}
	}
	// A number that is too large to have a value.
	return strings.ToLower(text)
}
