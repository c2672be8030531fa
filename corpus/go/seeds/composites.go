package composites

type P struct{ X, Y int }

var none = []int{}
var blank = P{
}
var few = [...]int{1,2,3,}
var sparse = [8]string{0: "a", 7 : ("b")}
var grid = [][]int{{1, 0}, {0,
	1}, {
	2, 3,
}}

var byName = map[string]*P{
	"o": {},
	"unit": &P{X: 1, Y: 1}, // on the diagonal

	// far away
	"a considerably longer key than the others have": {
		X: 100,
		Y:
			200,
	},
	"z": nil}

var cases = []struct {
	in P
	want bool
}{
	{P{1, 2}, true},
	{in: P{ /* zero */ }},
}
var keyed = map[P]func(){{1, 2}: func() {}}
