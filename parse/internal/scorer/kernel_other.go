//go:build !(amd64 || arm64) || purego

package scorer

func multiply(sums []int32, weights string, x []int16) { multiplyPortable(sums, weights, x) }

func embed(x []int16, row string) { embedPortable(x, row) }

func update(state *cells, hidden []int16, sums []int32) { updatePortable(state, hidden, sums) }
