//go:build !purego

package scorer

// hasAVX2 is asked of the processor here, since golang.org/x/sys/cpu would bring package os into the parser.
var hasAVX2 = supportsAVX2()

func supportsAVX2() bool

func multiply(sums []int32, weights string, x []int16) {
	if hasAVX2 {
		multiplyVector(sums, weights[:len(sums)*len(x)], x)
	} else {
		multiplyPortable(sums, weights, x)
	}
}

func embed(x []int16, row string) {
	if hasAVX2 {
		embedVector(x, row[:len(x)])
	} else {
		embedPortable(x, row)
	}
}

func update(state *cells, hidden []int16, sums []int32) {
	if hasAVX2 {
		updateVector(state, hidden, sums[:gates*len(hidden)])
	} else {
		updatePortable(state, hidden, sums)
	}
}

//go:noescape
func multiplyVector(sums []int32, weights string, x []int16)

//go:noescape
func embedVector(x []int16, row string)

//go:noescape
func updateVector(state *cells, hidden []int16, sums []int32)
