package decl

const Single = 1
const ()
const ( A = iota; B; C; )

const (
	_ = 1 << (10 * iota)
	Kilo // bytes
	Mega    // more bytes

	// Ratio is not a size.
	Ratio float64 = 0.5
	low, high = 0,
		100
)

var x, y int
var ()
var (
	ready bool = true
	missing *int = nil
	longerName, other =
		"a", false
)

func local() {
	const n = (3)
	var ( a = n; b int; )
	type id int
	_, _ = a, b
}
