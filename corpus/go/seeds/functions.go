package funcs

func empty() {}
func external(int, ...string) (int)
func none() () {
}
func pair(a, b int, c string,) (n int, err error) { return }

// Join glues parts together.
//
// Deprecated: use [pair] instead.
func Join(
	separator string, // between parts
	parts ...string,
) (
	joined string,
	ok bool,
) {
	return separator,
		true
}

func wrap(next func(int) error,
	retries int) func(int) (bool, error) {

	return nil

}

type T struct{}

func (T) Value() int { return (1) }
func (t *T) Set(v int) { /* ignored */ }
func (
	t *(T),
) Reset() {
	// later
}
