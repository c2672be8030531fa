//go:build linux || (darwin && !cgo)

// Package store keeps things.
//
// # Usage
//
// Steps:
//  1. open it
//  2. close it
//
// Limits:
//   - one writer
//   - many readers, which may
//     come and go
//
// For example:
//
//	s := store.Open()
//	defer s.Close()
package store

import "os"
import ()
import ( "io"; "bufio" )

import (
	"strings"
	"fmt" // printing
	. "math"

	// for its side effects
	_ "embed"
	str `strconv`
)

var _ = fmt.Sprint(os.Args, io.EOF, bufio.MaxScanTokenSize,
	strings.ToUpper, Pi, str.Itoa)
