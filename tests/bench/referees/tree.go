// Go, by go/parser. See servers.py for the protocol.
package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"os"
	"reflect"
	"sort"
	"strings"
)

func show(value reflect.Value) string {
	if kind := value.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && value.IsNil() {
		return "nil"
	}
	switch node := value.Interface().(type) {
	case *ast.ParenExpr:
		return show(reflect.ValueOf(node.X))
	case *ast.BasicLit:
		return node.Kind.String() + constant.MakeFromLiteral(node.Value, node.Kind, 0).ExactString()
	case *ast.EmptyStmt, token.Pos, []*ast.ImportSpec:
		return ""
	case *ast.FieldList:
		if len(node.List) == 0 {
			return "nil"
		}
	case *ast.CallExpr:
		return fmt.Sprint(node.Ellipsis.IsValid(), show(reflect.ValueOf(*node)))
	case *ast.TypeSpec:
		return fmt.Sprint(node.Assign.IsValid(), show(reflect.ValueOf(*node)))
	case *ast.GenDecl:
		if node.Tok == token.IMPORT {
			sort.Slice(node.Specs, func(i, j int) bool {
				return show(reflect.ValueOf(node.Specs[i])) < show(reflect.ValueOf(node.Specs[j]))
			})
		}
	}
	var parts strings.Builder
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return show(value.Elem())
	case reflect.Slice:
		for i := 0; i < value.Len(); i++ {
			parts.WriteString(show(value.Index(i)))
		}
	case reflect.Struct:
		for i := 0; i < value.NumField(); i++ {
			parts.WriteString(show(value.Field(i)) + ",")
		}
	default:
		return fmt.Sprint(value)
	}
	return value.Type().Name() + "(" + parts.String() + ")"
}

func main() {
	requests := bufio.NewScanner(os.Stdin)
	requests.Buffer(nil, 1<<30)
	for requests.Scan() {
		for _, word := range strings.Split(requests.Text(), " ") {
			source, _ := hex.DecodeString(word)
			file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
			if err != nil {
				fmt.Println("invalid")
			} else {
				fmt.Printf("%x\n", sha256.Sum256([]byte(show(reflect.ValueOf(file)))))
			}
		}
	}
}
