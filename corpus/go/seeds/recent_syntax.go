package recent

type Set[T comparable] = map[T]struct{}
type (
	Seq[V any] = func(yield func(V) bool)
	Ptr[P *T,] = []P
)
type Adder[A Adder[A]] interface{ Add(A) A }

func count(s Set[int], n int) {
	for range 10 {}
	for i := range (n + 1) { clear(s); _ = min(i, n, 3) }
	for k, v := range maps.All(s) { _, _ = k, v }
	for v := range func(yield func(int) bool) { yield(1) } { _ = v }
	_ = new(n)
	_ = new(*p.next)
}
