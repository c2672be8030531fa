package types

import "io"

type Any interface{}
type Namer interface { Name() string }
type Store interface {
	io.Closer // embedded
	Namer

	// Get looks a key up.
	Get(key string) (value []byte, ok bool)
	Put(
		key string,
		value ...byte,
	) error
}

type Bytes = []byte
type (
	Grid [3][2 * 4]float64 // fixed size
	Index map[string]map[int][]*Grid
	Wrapped (int)
	Twice ((*int))
	Reader = io.
		Reader
	Handler func(io.Writer, *Grid) (err error)
)
type ()
