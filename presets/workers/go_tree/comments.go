// The comments that are code: cgo's preambles, and directives to the compiler.

package main

import (
	"bytes"
	"go/ast"
	"strings"
)

// Most files have none, and are parsed more quickly without their comments.
func mayHaveMeaningfulComments(source []byte) bool {
	for _, mark := range []string{"//go:", "//export ", `"C"`, "`C`"} {
		if bytes.Contains(source, []byte(mark)) {
			return true
		}
	}
	return false
}

// gofmt writes build constraints itself, so they are left out.
func isDirective(text string) bool {
	if name := strings.TrimPrefix(text, "//go:"); name != text {
		return name >= "a" && name[0] <= 'z' && !strings.HasPrefix(name, "build")
	}
	return strings.HasPrefix(strings.TrimSpace(text), "//export ")
}

// In order. Each applies to the next declaration.
func directivesOf(file *ast.File) (directives []*ast.Comment) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if isDirective(comment.Text) {
				directives = append(directives, comment)
			}
		}
	}
	return directives
}

// The lines of C that cgo reads for an import of "C", without their indentation.
func preambleOf(spec *ast.ImportSpec, declaration *ast.GenDecl) (lines []string) {
	doc := spec.Doc
	if doc == nil && len(declaration.Specs) == 1 {
		doc = declaration.Doc
	}
	if doc == nil {
		return nil
	}
	for _, comment := range doc.List {
		text := comment.Text[2:]
		if comment.Text[1] == '*' {
			text = strings.TrimSuffix(text, "*/")
		}
		for _, line := range strings.Split(text, "\n") {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
