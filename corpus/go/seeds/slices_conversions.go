package slices

func cut(s []byte, i, j int, v any, grid [][]int) {
	_ = s[:]
	_ = s[i:len(s)]
	_ = s[ i+1 : j-1 ]
	_ = s[:j:cap(s)]
	_ = s[i:
		j]
	_ = grid[i][(j)] + grid[
		i+1][0]
	_ = []byte("text")
	_ = []rune(
		"more", // decoded
	)
	_ = (*int)(nil)
	_ = (<-chan int)(nil)
	_ = (func())(nil)
	_ = map[int]int(nil)
	_ = interface{}(i).(int)
	n, ok := v.(interface{ Len() int })
	_, _ = n, (ok)
	_ = v.
		([]int)[0]
}
