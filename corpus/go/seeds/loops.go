package loops

func walk(items []int, table map[string]int) {
	for { break }
	for ;; {
		break
	}
	for (len(items) > 0) { items = items[1:] }
	for ; false; {}
	for i, j := 0, 9; i < j; i, j = i+1, j-1 {
	}
	for i := 0;
		i < 3; // exclusive
		i++ {
		continue
	}
	for range items {}
	for k, _ := range (table) { delete(table, k) }
	var n int
outer:
	for _, n = range []int{
		1, 2,
	} {
		inner: for n > 0 {
			if n == 1 { continue outer }
			break inner
		}
		goto done
	}
	// all visited
done:
}
