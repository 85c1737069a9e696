package checks

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

func withSampleUse(file string, text []byte, query scan.Query) ([]byte, bool) {
	language := languages.Of(file)
	if language == nil {
		return nil, false
	}
	return []byte(language.AddUse(string(text), query)), true
}

// codeInspector serves call checks, and forbid checks of calls or imports.
func codeInspector(spec Spec) textInspector {
	query := scan.Query{Module: spec.Module, Calls: spec.Calls, Imports: spec.Imports, Option: spec.Option}
	filter := scan.NewPrefilter(query)
	return func(file string, text []byte) inspection {
		language := languages.Of(file)
		if language == nil {
			return unreadFile(0, "no scanner knows this file's language; narrow files, or list it under except")
		}
		admitted := filter.Admits(file, text)
		// A file without sites is still scanned for an allowance that has outlived its site.
		if !admitted && !bytes.Contains(text, []byte(allowMarker)) {
			return inspection{}
		}
		found, err := language.Scan(file, string(text), query)
		if fault, ok := errors.AsType[*scan.Error](err); ok {
			if !admitted {
				return inspection{}
			}
			return unreadFile(fault.Offset, "cannot follow this file: %s", fault.Message)
		}
		seen := inspection{text: text, scanned: true, comments: found.Comments}
		for _, site := range found.Sites {
			seen.judgeSite(spec, site)
		}
		return seen
	}
}

func (seen *inspection) judgeSite(spec Spec, site scan.Site) {
	found := offence{Span: site.Span, content: site.Content}
	switch {
	case site.Use == scan.Imported:
		found.message = fmt.Sprintf("importing %s is forbidden here; %s", site.Name, forbidAdvice(spec))
	case site.Use == scan.Escaped:
		found.message, found.undecided = fmt.Sprintf("cannot tell how %s is called: it is passed on or stored; call it directly", site.Name), true
	case site.Use == scan.ModuleEscaped:
		found.message, found.undecided = fmt.Sprintf("cannot tell what is called: %s is passed on or stored whole; name its functions", site.Name), true
	case spec.Kind == Forbid:
		found.message = fmt.Sprintf("calling %s is forbidden here; %s", site.Name, forbidAdvice(spec))
	default:
		seen.calls++
		if found.message, found.undecided = judgeOption(spec, site, seen.text); found.message == "" {
			seen.goodKeys = append(seen.goodKeys, site.Option.Key)
			return
		}
	}
	if found.undecided {
		found.message += fmt.Sprintf(", or add the comment %s %s REASON", allowMarker, spec.ID)
	}
	seen.offences = append(seen.offences, found)
}

// judgeOption says what is wrong with a call's option, or returns "".
func judgeOption(spec Spec, site scan.Site, text []byte) (message string, undecided bool) {
	option := site.Option
	wanted := map[string]string{mustBeTrue: "true", mustBePositive: "a positive number", mustBePresent: "a value"}[spec.MustBe]
	if option.Whole && spec.MustBe == mustBePositive {
		wanted = "a positive whole number"
	}
	switch {
	case option.State == scan.Missing:
		return fmt.Sprintf("%s has no %s; set it to %s", site.Name, spec.Option, wanted), false
	case option.State == scan.Misplaced:
		return fmt.Sprintf("%s has %s in an argument that it does not read; move it to the options", site.Name, spec.Option), false
	case option.State == scan.Set && valueServes(option, spec.MustBe):
		return "", false
	case option.State == scan.Hidden || option.Overridable:
		return fmt.Sprintf("cannot tell whether %s has %s: its options are built elsewhere; set it in the call", site.Name, spec.Option), true
	}
	value := siteExcerpt(text[option.Value.Start:option.Value.End])
	return fmt.Sprintf("%s has %s %s; set it to %s", site.Name, spec.Option, value, wanted), false
}

// valueServes gives the benefit of the doubt to a value that is known only at run time.
func valueServes(option scan.Option, mustBe string) bool {
	value := option.Value
	switch {
	case value.Kind == scan.Expression:
		return true
	case mustBe == mustBeTrue:
		return value.Kind == scan.True
	case mustBe == mustBePositive:
		fits := !math.IsInf(value.Number, 0) && (!option.Whole || value.Number == math.Trunc(value.Number))
		return value.Kind == scan.Numeric && value.Number > 0 && fits
	}
	return value.Kind != scan.Nothing
}
