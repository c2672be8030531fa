package calls

import "fmt"

func run(items []any, firstMeasurement, secondMeasurement int) {
	fmt.Println()
	fmt.Println(1,2,3,)
	fmt.Println(items...)
	(fmt.Println)((1), ((2)))
	fmt.Printf("%d and %d make %d\n", firstMeasurement, secondMeasurement, firstMeasurement+1)
	fmt.Println(
		"one", // leading
		fmt.Sprint(2,
			3),

		/* last */ 4,
	)
	fmt.Println(
		items...,
	)
	fmt.Println(
	)
	_ = append(make([]int, 0, 8), *new(int))
	builder().With("a").With("b").Done()
	builder().
		With("a"). // required
		// optional
		With(
			"b",
		).Done()
}
