package edges

func f(c chan func(), p *T) (_ int, _ error) {
	;
	{}
	{ {}; }
a: b: ;
c:
	{ goto a }
	if f := func() bool { return true }; f() {} else if (T{}.ok) {}
	switch p.n++; {}
	switch x := (T{}); (x) { default: d: }
	switch func() {}(); p.v.(type) { case (int), func(), struct{}: }
	for ; ; p.n++ {}
	for i := 0; ; { _ = i }
	for p.k, p.m[0] = range [...]int{1} {}
	for range (struct{ s []int }{}).s {}
	select { case p.f, (p.ok) = <-c: ; case <-(<-p.cs): }
	defer (<-c)()
	go (*T).run(p, []int{1}...)
	_ = 1 .String() + 0x1.p0.String()
	_ = p.n &^ ^p.n & ^1 - -1 < <-p.ns
	_ = (chan<- chan int)(nil)
	_ = [](func()){nil}
	_ = &(struct{ a, b int }{1, 2})
	return (f(c, p))
}
