package scorer

// bucketBits is how many of a feature's first bits choose its bucket.
const bucketBits = 15

// vocabulary finds the row of a feature. Features are hashes, in order, so those of one bucket are few and
// stand together. That is quicker to set up than a map, which counts in a run over one record.
type vocabulary struct {
	features []int32
	// starts holds the first row of each bucket, and then the end of the last.
	starts []int32
}

func bucketOf(feature uint32) uint32 { return feature >> (32 - bucketBits) }

func newVocabulary(features []int32) vocabulary {
	starts := make([]int32, 1<<bucketBits+1)
	for _, feature := range features {
		starts[bucketOf(uint32(feature))+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	return vocabulary{features, starts}
}

// find returns the rows of those of a token's features that are known.
func (v *vocabulary) find(token Token) (found rows) {
	for _, feature := range token {
		bucket := bucketOf(feature)
		for row := v.starts[bucket]; row < v.starts[bucket+1]; row++ {
			if uint32(v.features[row]) == feature {
				found.at[found.count] = row
				found.count++
				break
			}
		}
	}
	return found
}
