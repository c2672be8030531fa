package structs

import "sync"

type Empty struct{}
type Blank struct {
}
type Pair struct { a, b int; c string }

/*
Record is one row.

	r := Record{}
*/
type Record struct {
	sync.Mutex
	*Pair `json:"-"`
	ID int `json:"id"` // primary key
	Name, Größe string "tag"

	// Nested values.
	Meta struct {
		Tags []string // sorted
		Seen map[string]struct{}
	} `json:"meta,omitempty"`
	First,
	Last *Record
	OnChange func(old,
		next int) error
	_ [0]int
}
