package switches

func pick(n int, v interface{}) string {
	switch {}
	switch (n) { case 1: return "one"; default: }
	switch m := n % 4; m {
	case 0, 1:
		n++
		fallthrough
	// the larger ones
	case 2,
		3, // odd
		(4):

	default:
		// nothing
	}
	switch n++; {
	case n > 1 &&
		n < 9: { return "some" }
	}

	switch v.(type) {
	}
	switch k := n; t := (v).(type) {
	case nil: return ""
	case int, *string,
		[]byte:
		_ = k
	case func() string:
		return t()
	default: break
	}
	return v.(string)
}
