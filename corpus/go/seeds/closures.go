package closures

var noop = func() {}
var curry = func(a int) func(int) int { return func(b int) int { return a + b } }

func each(f func(int) bool, n int) {}

func start() (err error) {
	defer func() {
		if r := recover(); r != nil { err = nil }
	}()
	go func(n int) { noop(); noop() }(1)
	(func() {
	})()
	each(func(candidate int) bool { return candidate%2 == 0 && candidate > 100 || candidate < 0 }, 1)
	each(func(n int) bool {
		// stop at zero
		return n != 0
	}, 2)
	each(
		func(
			n int,
		) bool { return true },
		3,
	)
	return
}
