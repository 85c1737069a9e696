package scorer

// lanes is how many values the vector kernels take at once. Every length is a multiple of it.
const lanes = 16

// multiplyPortable adds to each sum the product of x and that sum's row of signed bytes.
func multiplyPortable(sums []int32, weights string, x []int16) {
	for i := 0; i < len(sums); i += 4 {
		rows := weights[i*len(x):]
		a, b, c, d := rows[:len(x)], rows[len(x):][:len(x)], rows[2*len(x):][:len(x)], rows[3*len(x):][:len(x)]
		var sumA, sumB, sumC, sumD int32
		for j, value := range x {
			sumA += int32(int8(a[j])) * int32(value)
			sumB += int32(int8(b[j])) * int32(value)
			sumC += int32(int8(c[j])) * int32(value)
			sumD += int32(int8(d[j])) * int32(value)
		}
		sums[i], sums[i+1], sums[i+2], sums[i+3] = sums[i]+sumA, sums[i+1]+sumB, sums[i+2]+sumC, sums[i+3]+sumD
	}
}

// embedPortable adds a row of signed bytes to x.
func embedPortable(x []int16, row string) {
	for i := range x {
		x[i] += int16(int8(row[i])) << (valueBits - embeddingBits)
	}
}
