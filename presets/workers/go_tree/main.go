// A worker (see docs/formatters.md) that answers Go source with a digest of its meaning.
// It has to compile with Go 1.19.
package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"os"
)

func answer(source []byte) (word, body string) {
	mode := parser.SkipObjectResolution
	if mayHaveMeaningfulComments(source) {
		mode |= parser.ParseComments
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, mode)
	if err != nil {
		return "error", err.Error()
	}
	tree, problem := encode(file, len(source))
	if problem != nil {
		return "error", fmt.Sprintf("%s: %s", files.Position(problem.at), problem.message)
	}
	return "ok", fmt.Sprintf("%x", sha256.Sum256(tree))
}

func main() {
	requests := bufio.NewReaderSize(os.Stdin, 1<<16)
	fmt.Print("ready 0\n")
	for {
		var length int
		if _, err := fmt.Fscanf(requests, "format %d\n", &length); err != nil {
			return
		}
		source := make([]byte, length)
		if _, err := io.ReadFull(requests, source); err != nil {
			return
		}
		word, body := answer(source)
		fmt.Printf("%s %d\n%s", word, len(body), body)
	}
}
