//go:build !purego

package scorer

// Every arm64 processor has the vector instructions.

func multiply(sums []int32, weights string, x []int16) {
	multiplyVector(sums, weights[:len(sums)*len(x)], x)
}

func embed(x []int16, row string) { embedVector(x, row[:len(x)]) }

func update(state *cells, hidden []int16, sums []int32) {
	updateVector(state, hidden, sums[:gates*len(hidden)])
}

//go:noescape
func multiplyVector(sums []int32, weights string, x []int16)

//go:noescape
func embedVector(x []int16, row string)

//go:noescape
func updateVector(state *cells, hidden []int16, sums []int32)
