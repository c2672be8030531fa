package generics

type Number interface {
	~int | ~int64 | // whole
		~float64
}
type List[T any] struct { head *List[T] }
type Pair[K comparable, V any,] struct{ Key K; Value V }
type Pointer[T interface{ *E }, E any] []T
type Table[
	K comparable, // the key
	V Number,
] map[K]Pair[K, V]

func Map[S ~[]E, E, R any](s S, f func(E) R) []R { return nil }
func Sum[T int|uint](values ...T) (t T) {
	return
}
func (l *List[T]) Push(v T) {}

var p = Pair[string, List[int]]{Key: "a"}
var convert = Map[[]int, int, string]
var total = Sum[int](1, 2)
var table Table[
	string,
	int,
]
