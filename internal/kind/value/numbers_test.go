package value

import (
	"strings"
	"testing"
)

func TestStates(t *testing.T) {
	for _, c := range []struct{ value, unit, right, wrong string }{
		{"10_000", "", "10,000 rows|10000|10_000|10k rows|ten thousand|(10,000).", "100,000|110000|10|10,0001|x10000|10000.5"},
		{"1e4", "", "10,000", "1"},
		{"200", "", "200.|two hundred|`200`", "50|2000|1.200|200th"},
		{"25L", "", "twenty-five", "twenty|five"},
		{"5000", "ms", "5000|5,000 ms|5 seconds|5s|a 5-second limit|five seconds", "900 ms|5|5 minutes|5000 seconds|5 MB"},
		{"5 * 60 * 1000", "ms", "5 minutes|300 s", "5 s"},
		{"30 * time.Second", "", "30|30 seconds|30000 ms|0.5 min", "30 ms"},
		{`"30s"`, "", "30 seconds", "30 minutes"},
		{"4 << 20", "bytes", "4 MiB|4 MB|4096 KiB", "4 KiB|20"},
		{"512Mi", "", "512 MiB", "512 GiB"},
		{"0.8", "ratio", "0.8|80%|80 percent", "8%"},
		{"-1", "", "is -1|is `-1`", "is 1"},
		{"1.22.4", "", "Go 1.22.4.|v1.22.4", "1.22|1.22.41|1.22.4.1|11.22.4"},
		{"postgres", "", "We use Postgres.", "PostgreSQL"},
		{"20", "", "Node v20|Node 20,", "Node 20.1"},
		{"5 minutes", "", "300 seconds", "5 hours"},
		{"1024 / 2", "", "1024 / 2", "1024"},
		{"5fast", "", "5fast", "5"},
		{"010", "", "10|010", "8"},
	} {
		for sentence := range strings.SplitSeq(c.right, "|") {
			if !states(sentence, c.value, c.unit) {
				t.Errorf("%q does not state %s %s", sentence, c.value, c.unit)
			}
		}
		for sentence := range strings.SplitSeq(c.wrong, "|") {
			if states(sentence, c.value, c.unit) {
				t.Errorf("%q states %s %s", sentence, c.value, c.unit)
			}
		}
	}
}

func FuzzStates(f *testing.F) {
	f.Add("twenty-five thousand 5s, -1.5 MB", "4 << 20")
	f.Fuzz(func(_ *testing.T, sentence, value string) {
		states(sentence, value, "ms")
		statedValues(sentence, "ms")
	})
}
