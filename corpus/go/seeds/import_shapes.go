// +build linux,amd64 !cgo

package main; import "os"; import f "fmt"

/*
#include <stdio.h>
  static int one(void) { return 1; }
*/
import "C"

import ("sort")
import (
	b "bytes"; a "bytes"
	"bytes"
	"bytes"


	_ `net/http`
	. "math"
	"example.org/x/v2"
	_ "embed")
import (

	"\x69o"

)

//go:generate stringer -type=T
//go:embed a.txt b.txt
var data string

//export run
func run() { f.Println(os.Args, C.one()) }; func main() {};
