package cond

type point struct{ x int }

func check(n int, p point, m map[int]bool) int {
	if n < 0 { return -1 }
	if (n == 0) {}
	if ((n > 9)) {
		// too many
	} else {
	}
	if v, ok := m[n]; ok && v {
		n++
	} else if n--; (n > 2) { n = 2 } else {
		n = 0 // reset
	}
	if p == (point{1}) {
		return 1
	}
	if n > 1 &&
		n < 5 || // the middle
		m[0] {
		return 2
	}
	if k := n * 2;
		k > 3 {
		return k
	}
	if true { ; }
	return 0
}
