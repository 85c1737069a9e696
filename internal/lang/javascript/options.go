package javascript

import (
	"math"
	"slices"

	"adrcheck/internal/lang/scan"
)

var constants = scan.Constants{"undefined": scan.Nothing, "null": scan.Nothing, "true": scan.True, "false": scan.False}

// Node's functions that read their options second, and those that allow a list of arguments first.
var (
	optionsSecond    = []string{"child_process.exec", "child_process.execSync"}
	optionsAfterList = []string{
		"child_process.spawn", "child_process.spawnSync", "child_process.execFile", "child_process.execFileSync",
		"child_process.fork",
	}
)

// shape is what an argument is seen to be.
type shape uint8

const (
	// plainShape is anything that cannot hold options: a list, a string, a number or nothing.
	plainShape shape = iota
	functionShape
	objectShape
	unknownShape
	spreadShape
)

type argument struct {
	shape  shape
	option scan.Option
}

// option reads the watched option at the call whose arguments start at open.
func (s *scanner) option(open int, function string) scan.Option {
	var arguments []argument
	for _, part := range s.Split(s.Inside(open)) {
		arguments = append(arguments, s.argument(part))
	}
	afterList := slices.Contains(optionsAfterList, function)
	if !afterList && !slices.Contains(optionsSecond, function) {
		return lastOptions(arguments)
	}
	at := 1
	isList := func(second, third shape) bool {
		return second == plainShape || second == unknownShape && third != functionShape
	}
	if afterList && len(arguments) > 2 && isList(arguments[1].shape, arguments[2].shape) {
		at = 2
	}
	var option scan.Option
	if at < len(arguments) {
		option = arguments[at].option
	}
	for i, other := range arguments {
		if other.shape == spreadShape && i <= at {
			return scan.Option{State: scan.Hidden}
		}
		if option.State == scan.Missing && other.option.State == scan.Set {
			option.State = scan.Misplaced
		}
	}
	option.Whole = s.watch.Option == "timeout"
	return option
}

// lastOptions reads the options of a function that is not known: its last object.
func lastOptions(arguments []argument) scan.Option {
	var option scan.Option
	for _, a := range arguments {
		option = option.Then(a.option, a.shape == objectShape)
	}
	return option
}

func (s *scanner) argument(written scan.Range) argument {
	hidden := scan.Option{State: scan.Hidden}
	if s.Is(written.From, "...") {
		return argument{spreadShape, hidden}
	}
	r := s.unwrap(written)
	afterAsync := r.From
	if s.Is(afterAsync, "async") {
		afterAsync++
	}
	switch {
	case s.Is(r.From, "{") && s.Skip(r.From) == r.To:
		return argument{objectShape, s.objectOption(r.From)}
	case s.Is(afterAsync, "function"), s.Is(s.Skip(afterAsync), "=>"),
		s.Is(afterAsync, "(") && s.Is(s.Skip(afterAsync), ":"):
		return argument{shape: functionShape}
	case s.value(r).Kind != scan.Expression,
		s.Is(r.From, "[") && s.Is(s.Skip(r.From), ".") && s.Is(s.Skip(r.From)+1, listMethods...):
		return argument{shape: plainShape}
	}
	return argument{unknownShape, hidden}
}

// listMethods make a list from a list.
var listMethods = []string{"concat", "filter", "flat", "flatMap", "map", "slice"}

// objectOption reads the option in an object literal, where the last of equal keys counts.
func (s *scanner) objectOption(open int) scan.Option {
	option, known := s.objects[open]
	if known {
		return option
	}
	for _, part := range s.Split(s.Inside(open)) {
		key := part.From
		if s.Is(key, "get", "set", "async", "*") && s.keyName(key+1) != "" {
			key++
		}
		after := s.Skip(key)
		switch name := s.keyName(key); {
		case name == "" && option.State == scan.Set:
			option.Overridable = true
		case name == "":
			option.State = scan.Hidden
		case name == s.watch.Option:
			option = scan.Option{State: scan.Set, Key: s.Span(scan.Range{From: key, To: after})}
			option.Value = scan.Value{Kind: scan.Other, Span: s.Span(part)}
			switch {
			case s.Is(after, ":"):
				option.Value = s.value(s.unwrap(scan.Range{From: after + 1, To: part.To}))
			case after == part.To:
				option.Value = s.value(s.unwrap(part))
			case s.Is(part.From, "get"):
				option.Value.Kind = scan.Expression
			}
		}
	}
	s.objects[open] = option
	return option
}

func (s *scanner) value(r scan.Range) scan.Value {
	value := s.Value(r, constants)
	switch {
	case r.Len() == 1 && s.Is(r.From, "Infinity"),
		r.Len() == 3 && s.Is(r.From, "Number") && s.Is(r.From+2, "POSITIVE_INFINITY"):
		value.Kind, value.Number = scan.Numeric, math.Inf(1)
	case r.Len() == 1 && s.Is(r.From, "NaN"):
		value.Kind, value.Number = scan.Numeric, math.NaN()
	case r.Len() == 2 && s.Is(r.From, "void"):
		value.Kind = scan.Nothing
	case s.Kind(r.From) == scan.Template && s.Kind(r.To-1) == scan.Template:
		value.Kind = scan.Other
	}
	return value
}

// unwrap strips an expression of parentheses and casts, and puts a constant's value in its place.
func (s *scanner) unwrap(r scan.Range) scan.Range {
	for range scan.MaxMembers {
		end := s.Skip(r.From)
		if s.Is(r.From, "-") {
			end++
		}
		switch {
		case r.Len() <= 0:
			return r
		case s.Is(r.From, "<") && end < r.To && !s.Is(s.Skip(end), "=>"):
			r.From = end
		case s.Is(end, "!") && end+1 == r.To, s.isCast(scan.Range{From: end, To: r.To}):
			r.To = end
		case s.Is(r.From, "(") && end == r.To:
			r = s.Inside(r.From)
		case s.Is(r.From, "Object") && s.Is(r.From+2, "freeze") && s.Is(r.From+3, "(") && s.Skip(r.From+3) == r.To:
			r = s.Inside(r.From + 3)
		case r.Len() == 1 && s.Kind(r.From) == scan.Word:
			binding := s.scopes.Lookup(s.Text(r.From), r.From)
			value, constant := binding.Constant()
			if !constant || s.changed[binding] {
				return r
			}
			r = value
		default:
			return r
		}
	}
	return r
}

// isCast reports whether a range is "as T" or "satisfies T" and no more.
func (s *scanner) isCast(r scan.Range) bool {
	look := scan.Range{From: r.From, To: min(r.To, r.From+maxTypeSteps)}
	return r.Len() > 1 && s.Is(r.From, "as", "satisfies") &&
		s.Find(look, "?", "||", "&&", "??", "+", "-", "*", "/", ",") == look.To
}

// findChanges notes the constants whose option is written to after their declaration.
func (s *scanner) findChanges() {
	for i, token := range s.Tokens {
		if token.Kind != scan.Word || isMember(s.Tokens, i) {
			continue
		}
		after := -1
		if s.Is(i+1, ".", "?.") && s.Is(i+2, s.watch.Option) {
			after = i + 3
		} else if key := s.keyName(i + 1); s.Is(i+1, "[") && (key == "" || key == s.watch.Option) {
			after = s.Skip(i + 1)
		}
		written := after >= 0 && (s.Is(i-1, "delete") || s.Is(after, "=", "+=", "-=", "*=", "/=", "&&=", "||=", "??="))
		if written || s.Is(i-1, "(") && s.Is(i-2, "assign", "defineProperty") {
			s.changed[s.scopes.Lookup(token.Text, i)] = true
		}
	}
}
