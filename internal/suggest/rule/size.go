package rule

import (
	"strconv"
	"strings"
)

// size reads "No file exceeds 500 lines", "Functions must be under 50 lines" and "Maximum 500 lines per file".
func (r *reader) size() bool {
	r.rule.Shape, r.rule.Firm = Short, true
	if r.take("a maximum of|maximum of|maximum|max|at most|no more than") {
		return r.lines(0) && r.take("per") && r.units() && r.tail()
	}
	denied := r.take("no")
	if !r.skip(universals) || !r.units() {
		return false
	}
	r.inside()
	r.outside()
	denied = r.take(negations) || denied
	r.skip(modals)
	switch {
	case denied:
		return r.take("exceeds|exceed|is longer than|be longer than|has more than|have more than") && r.lines(0) && r.tail()
	case !r.take("is|are|be|stays|stay|has|have"):
		return false
	case r.take("at most|limited to|capped at|no longer than"):
		return r.lines(0) && r.tail()
	}
	return r.take("under|below|shorter than|fewer than") && r.lines(1) && r.tail()
}

func (r *reader) units() bool {
	r.take("single")
	if start := r.at; r.take(languages) {
		r.rule.Subject.Language = r.tokens[start].lower
	}
	r.take("source|production")
	if r.take("functions|function") {
		r.rule.Objects = []Name{{Text: "function"}}
		return true
	}
	return r.take("files|file")
}

// lines reads a number of lines, which is so many above the most that are allowed.
func (r *reader) lines(above int) bool {
	number, _ := r.name(true)
	n, err := strconv.Atoi(strings.TrimSpace(number.Text))
	r.rule.Lines = n - above
	return err == nil && r.rule.Lines > 0 && r.take("lines long|lines")
}
