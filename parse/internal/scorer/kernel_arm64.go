//go:build !purego

package scorer

// Every arm64 processor has the vector instructions.

func multiply(sums []int32, weights string, x []int16) {
	multiplyVector(sums, weights[:len(sums)*len(x)], x)
}

func embed(x []int16, row string) { embedVector(x, row[:len(x)]) }

//go:noescape
func multiplyVector(sums []int32, weights string, x []int16)

//go:noescape
func embedVector(x []int16, row string)
