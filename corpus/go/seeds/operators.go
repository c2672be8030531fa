package ops

func mix(a, b int, p *int, ok bool) int {
	c := a+b*2 - (a / 3) % ((b))
	d := a<<2 | b>>1 &^ 7 ^ a&b
	e := a +
		b * // scaled
			c -
		d
	ok = a < b && b <= c ||
		!(c == d) &&
			d != e
	c = - -a + +b - ^d
	d = a / *p & *&b
	e = (
		a + b)
	a, b = b, a
	a, b =
		b+1,
		a-1
	c += 1; d <<= 2; e &^= 3
	*p++
	(c)--
	return (a + b) *
		(c - d)
}
