// What Go's grammar refuses, but some versions of go/parser leave to the type checker.

package main

import (
	"go/ast"
	"go/token"
	"strings"
	"unicode"
)

type syntaxError struct {
	at      token.Pos
	message string
}

// Says what is wrong with a node, or nothing. `ancestors` ends with its parent.
func misuseOf(node ast.Node, ancestors []ast.Node) string {
	above := func(levels int) ast.Node {
		if levels > len(ancestors) {
			return nil
		}
		return ancestors[len(ancestors)-levels]
	}
	switch n := node.(type) {
	case *ast.CompositeLit:
		if _, ok := n.Type.(*ast.ParenExpr); ok {
			return "cannot parenthesize the type of a composite literal"
		}
	case *ast.AssignStmt:
		if n.Tok == token.DEFINE && !areNames(n.Lhs...) {
			return "non-name on the left side of :="
		}
	case *ast.RangeStmt:
		if n.Tok == token.DEFINE && !areNames(n.Key, n.Value) {
			return "non-name on the left side of :="
		}
	case *ast.ForStmt:
		if post, ok := n.Post.(*ast.AssignStmt); ok && post.Tok == token.DEFINE {
			return "cannot declare in the post statement of a for loop"
		}
	case *ast.TypeAssertExpr:
		if n.Type == nil {
			if owner, ok := above(2).(*ast.TypeSwitchStmt); !ok || owner.Assign != above(1) {
				return "use of .(type) outside a type switch"
			}
		}
	case *ast.ArrayType:
		if _, counted := n.Len.(*ast.Ellipsis); counted {
			if literal, ok := above(1).(*ast.CompositeLit); !ok || literal.Type != node {
				return "use of [...] outside a composite literal"
			}
		}
	case *ast.ValueSpec:
		group := above(1).(*ast.GenDecl)
		repeats := group.Tok == token.CONST && n.Type == nil && group.Specs[0] != n
		isZero := group.Tok == token.VAR && n.Type != nil
		if len(n.Values) == 0 && !repeats && !isZero {
			return "missing value"
		}
	case *ast.BranchStmt:
		if n.Tok == token.GOTO && n.Label == nil {
			return "missing label"
		}
	case *ast.CommClause:
		if n.Comm != nil && !communicates(n.Comm) {
			return "a case of select must send or receive"
		}
	}
	return ""
}

// The specification lets a compiler refuse these paths, and Go's does.
func isImportPath(path string) bool {
	return path != "" && strings.IndexFunc(path, func(r rune) bool {
		return !unicode.IsGraphic(r) || unicode.IsSpace(r) ||
			strings.ContainsRune("!\"#$%&'()*,:;<=>?[\\]^`{|}\uFFFD", r)
	}) < 0
}

func areNames(expressions ...ast.Expr) bool {
	for _, expression := range expressions {
		if _, ok := expression.(*ast.Ident); !ok && expression != nil {
			return false
		}
	}
	return true
}

func communicates(statement ast.Stmt) bool {
	var value ast.Expr
	switch s := statement.(type) {
	case *ast.SendStmt:
		return true
	case *ast.ExprStmt:
		value = s.X
	case *ast.AssignStmt:
		value = s.Rhs[0]
	}
	for {
		parenthesized, ok := value.(*ast.ParenExpr)
		if !ok {
			receive, ok := value.(*ast.UnaryExpr)
			return ok && receive.Op == token.ARROW
		}
		value = parenthesized.X
	}
}
