package params

type A[P *T,] struct{}
type B[P ~[]T | *T, Q any] struct{}
type C[P interface{ *T }] int
type D[P (T),] int
type E [N * M]int
type F[_ any, _ func(int) T] func()
type G[P *struct{}] [len(P{})]P
type H interface{ comparable; ~string | []byte; m(); List[int] }
type I interface{ (int); *T | chan<- T | map[T]T }
type J struct { List[int]; *pkg.Map[K, V]; a [N]T; b, c []List[T] }

func (A[_]) m() {}
func (b *B[P, _,]) n(List[P], [2]P) (_ Set[P]) { return }
func o[P ~struct{ x int }, Q interface{}](p P, q ...Q) {
	o[P, Q,](p)
	_ = []pkg.Pair[P, Q]{{}}
	_ = (*List[P]).Len
	if (Set[P]{}).Has(p) {}
	_ = any(p).(List[[]Q])
}
