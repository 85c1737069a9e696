package value

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"adrcheck/internal/kind"
)

// measure is a unit. Its sizes are in the smallest of its dimension; MB has two, as people mean either.
type measure struct {
	dimension string
	sizes     []float64
	names     string
}

const second, kibi = 1e9, 1024

var measures = []measure{
	{"time", []float64{1}, "ns nanosecond nanoseconds"},
	{"time", []float64{1e3}, "us µs μs microsecond microseconds"},
	{"time", []float64{1e6}, "ms msec millisecond milliseconds millis"},
	{"time", []float64{second}, "s sec secs second seconds"},
	{"time", []float64{60 * second}, "m min mins minute minutes"},
	{"time", []float64{3600 * second}, "h hr hrs hour hours"},
	{"time", []float64{86400 * second}, "d day days"},
	{"time", []float64{7 * 86400 * second}, "week weeks"},
	{"size", []float64{1}, "b byte bytes"},
	{"size", []float64{1e3, kibi}, "kb kilobyte kilobytes"},
	{"size", []float64{1e6, kibi * kibi}, "mb megabyte megabytes"},
	{"size", []float64{1e9, kibi * kibi * kibi}, "gb gigabyte gigabytes"},
	{"size", []float64{kibi}, "kib ki"},
	{"size", []float64{kibi * kibi}, "mib mi"},
	{"size", []float64{kibi * kibi * kibi}, "gib gi"},
	{"share", []float64{1}, "% percent"},
	{"share", []float64{100}, "ratio"},
}

func measureOf(name string) *measure {
	for i, m := range measures {
		if slices.Contains(strings.Fields(m.names), strings.ToLower(name)) {
			return &measures[i]
		}
	}
	return nil
}

func unitFault(name string) string {
	if measureOf(name) == nil {
		return "is no unit; expected one such as ns, ms, s, min, h, days, bytes, KiB, MiB, percent or ratio"
	}
	return ""
}

// quantity is a number, with its unit if it has one.
type quantity struct {
	number float64
	unit   *measure
}

// equals lets a bare number agree with the same number of any unit.
func (q quantity) equals(other quantity) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(a) }
	if q.unit == nil || other.unit == nil {
		return near(q.number, other.number)
	}
	for _, size := range q.unit.sizes {
		same := func(otherSize float64) bool { return near(q.number*size, other.number*otherSize) }
		if q.unit.dimension == other.unit.dimension && slices.ContainsFunc(other.unit.sizes, same) {
			return true
		}
	}
	return false
}

// states reports whether a sentence says a value of the source, as a number or as a whole word.
func states(sentence, value, measuredIn string) bool {
	value = strings.Trim(value, " \t\n\"'`")
	if want, isNumber := evaluate(value, measureOf(measuredIn)); isNumber {
		return slices.ContainsFunc(quantities(sentence), want.equals)
	}
	const before, after = `(?i)(?:^|[^\pL\pN_.]|\bv)`, `(?:$|[^\pL\pN_.]|\.(?:$|[^\pN]))`
	whole := before + regexp.QuoteMeta(strings.ToValidUTF8(value, "")) + after
	matched, err := regexp.MatchString(whole, sentence)
	return err == nil && matched
}

var patterns = sync.OnceValue(func() (p struct{ literal, factor, word *regexp.Regexp }) {
	p.literal = regexp.MustCompile(`^(?:(0[xob][\da-f]+)|(-?\d+(?:\.\d+)?(?:e-?\d+)?))(?:[ulfn]{1,3}|[uif](?:\d+|size))?$`)
	p.factor = regexp.MustCompile(`^(-?\d[\d_,]*(?:\.\d+)?) ?([\pL%]+)$`)
	// A word runs over the commas and dots inside it, so 1.22.4 holds no number.
	p.word = regexp.MustCompile(`[\pL\pN_]+(?:[.,]\pN[\pL\pN_]*)*|%`)
	return p
})

// evaluate reads a constant as code spells it: 10_000, 5 * 60 * 1000, 4 << 20, 30s, 5 * time.Second.
func evaluate(text string, unit *measure) (q quantity, ok bool) {
	text, shift, shifted := strings.Cut(strings.NewReplacer("(", "", ")", "").Replace(text), "<<")
	q = quantity{1, unit}
	if shifted {
		bits, err := strconv.ParseUint(strings.TrimSpace(shift), 10, 6)
		if q.number = math.Pow(2, float64(bits)); err != nil {
			return q, false
		}
	}
	for factor := range strings.SplitSeq(text, "*") {
		factor = strings.TrimSpace(factor)
		if name, isDuration := strings.CutPrefix(factor, "time."); isDuration && measureOf(name) != nil {
			q.unit = measureOf(name)
			continue
		}
		if match := patterns().factor.FindStringSubmatch(factor); match != nil && measureOf(match[2]) != nil {
			factor, q.unit = match[1], measureOf(match[2])
		}
		number, isNumber := parseNumber(factor)
		if q.number *= number; !isNumber {
			return q, false
		}
	}
	return q, true
}

// parseNumber reads a literal with its separators and its type's suffix. A leading zero is only padding.
func parseNumber(text string) (float64, bool) {
	match := patterns().literal.FindStringSubmatch(strings.NewReplacer(",", "", "_", "").Replace(strings.ToLower(text)))
	if match == nil {
		return 0, false
	}
	if whole, err := strconv.ParseUint(match[1], 0, 64); err == nil {
		return float64(whole), true
	}
	number, err := strconv.ParseFloat(match[2], 64)
	return number, err == nil
}

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen " +
		"fourteen fifteen sixteen seventeen eighteen nineteen")
	tens        = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	multipliers = map[string]float64{"hundred": 100, "k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9}
)

// quantities returns the numbers of a sentence, in digits or in words, each with the unit that follows it.
func quantities(sentence string) (found []quantity) {
	words := splitWords(sentence)
	for i := 0; i < len(words); i++ {
		number, isNumber := numberOf(words[i])
		if !isNumber {
			continue
		}
		next := func() string { return strings.Join(words[i+1:min(i+2, len(words))], "") }
		if ones := slices.Index(smallNumbers[:10], next()); ones > 0 && slices.Contains(tens, words[i]) {
			number, i = number+float64(ones), i+1
		}
		for multipliers[next()] > 0 {
			number, i = number*multipliers[next()], i+1
		}
		found = append(found, quantity{number, measureOf(next())})
	}
	return found
}

// splitWords gives a unit that is joined to its number, as in 30s, a word of its own, and a minus sign to its number.
func splitWords(sentence string) (words []string) {
	sentence = strings.ToLower(sentence)
	for _, at := range patterns().word.FindAllStringIndex(sentence, -1) {
		word := sentence[at[0]:at[1]]
		if before := sentence[:at[0]]; strings.HasSuffix(before, " -") || strings.HasSuffix(before, "`-") {
			word = "-" + word
		}
		if match := patterns().factor.FindStringSubmatch(word); match != nil && isSuffix(match[2]) {
			words = append(words, match[1], match[2])
		} else {
			words = append(words, word)
		}
	}
	return words
}

func isSuffix(word string) bool {
	return word == "x" || multipliers[word] > 0 || measureOf(word) != nil
}

func numberOf(word string) (float64, bool) {
	if i := slices.Index(smallNumbers, word); i >= 0 {
		return float64(i), true
	}
	if i := slices.Index(tens, word); i >= 0 {
		return float64(20 + 10*i), true
	}
	word = strings.TrimPrefix(word, "v")
	if !strings.HasPrefix(word, "0x") && strings.ContainsFunc(word, func(r rune) bool { return r > '9' && r != '_' }) {
		return 0, false
	}
	return parseNumber(word)
}

// maxCandidates bounds what statedValues returns.
const maxCandidates = 40

// statedValues returns the texts that the source might have for a sentence to be right.
func statedValues(sentence, measuredIn string) (texts []string) {
	for _, q := range quantities(sentence) {
		if unit := measureOf(measuredIn); unit != nil && q.unit != nil {
			q.number *= q.unit.sizes[0] / unit.sizes[0]
		}
		texts = append(texts, strconv.FormatFloat(q.number, 'f', -1, 64))
	}
	texts = append(texts, strings.FieldsFunc(sentence, func(r rune) bool { return !kind.IsWordRune(r) })...)
	return texts[:min(len(texts), maxCandidates)]
}
