package call

import (
	"fmt"
	"math"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// judgeOption says what is wrong with a call's option, or returns "".
func judgeOption(pass *kind.Pass, site scan.Site, text []byte) (message string, undecided bool) {
	option, name, mustBe := site.Option, pass.Text("option"), pass.Text("must_be")
	wanted := map[string]string{isTrue: "true", positive: "a positive number", present: "a value"}[mustBe]
	if option.Whole && mustBe == positive {
		wanted = "a positive whole number"
	}
	switch {
	case option.State == scan.Missing:
		return fmt.Sprintf("%s has no %s; set it to %s", site.Name, name, wanted), false
	case option.State == scan.Misplaced:
		const format = "%s has %s in an argument that it does not read; move it to the options"
		return fmt.Sprintf(format, site.Name, name), false
	case option.State == scan.Set && valueServes(option, mustBe):
		return "", false
	case option.State == scan.Hidden || option.Overridable:
		const format = "cannot tell whether %s has %s: its options are built elsewhere; set it in the call"
		return fmt.Sprintf(format, site.Name, name), true
	}
	value := kind.Excerpt(text[option.Value.Start:option.Value.End])
	return fmt.Sprintf("%s has %s %s; set it to %s", site.Name, name, value, wanted), false
}

// valueServes gives the benefit of the doubt to a value that is known only at run time.
func valueServes(option scan.Option, mustBe string) bool {
	value := option.Value
	switch {
	case value.Kind == scan.Expression:
		return true
	case mustBe == isTrue:
		return value.Kind == scan.True
	case mustBe == positive:
		fits := !math.IsInf(value.Number, 0) && (!option.Whole || value.Number == math.Trunc(value.Number))
		return value.Kind == scan.Numeric && value.Number > 0 && fits
	}
	return value.Kind != scan.Nothing
}
