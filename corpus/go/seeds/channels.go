package channels

var pipes chan<- <-chan int
var nested chan (<-chan struct{})

func pump(in <-chan int, out chan<- int, quit chan bool) {
	defer close(out)
	go pump(in, out, quit)
	out <- <-in
	out <-
		(1 + 2)
	<-quit
	for {
		select {
		case v, ok := <-in: // may be closed
			if !ok { return }
			out<-v
		case out <- 0:
		case (<-quit): return

		// never block
		default:
			select {}
		}
	}
}
