package curly

import (
	"strings"

	"adrcheck/internal/lang/scan"
)

// maxChainLinks bounds the methods of one builder.
const maxChainLinks = 256

// option reads the watched option as an argument, in a block after the call, or as a builder's method.
func (s *finder) option(first, open int) (option scan.Option) {
	after := open
	if !s.Is(open, "{") {
		option, after = s.argument(open), s.Skip(open)
	}
	if s.Is(after, "{") && (s.Lambdas || s.Is(first-1, "new") || s.Is(first, "new")) {
		if assigned := s.assigned(after); assigned.State == scan.Set {
			option = assigned
		}
		after = s.Skip(after)
	}
	chained := false
	for link := 0; link < maxChainLinks && s.IsDot(after); link++ {
		method, open := after+1, s.arguments(after+1)
		if open < 0 {
			break
		}
		if s.Is(method, s.watch.Option) && s.Is(open, "(") {
			option = s.set(method, scan.Range{})
			if arguments := s.Split(s.Inside(open)); len(arguments) > 0 {
				option = s.set(method, arguments[0])
			}
		} else if assigned := s.assigned(open); s.Is(method, "apply") && assigned.State == scan.Set {
			option = assigned
		}
		after, chained = s.Skip(open), true
	}
	// An object that is kept may get the option later.
	kept := s.Is(first-1, "new") && s.Is(first-2, "=") || s.Label == "" && s.Is(first-1, "=")
	if option.State == scan.Missing && kept && !chained {
		option.State = scan.Hidden
	}
	return option
}

// argument looks for a named argument, or a key in one of PHP's arrays.
func (s *finder) argument(open int) (option scan.Option) {
	for n, argument := range s.Split(s.Inside(open)) {
		first := argument.From
		switch {
		case s.Label != "" && s.Is(first, s.watch.Option) && s.Is(first+1, s.Label):
			return s.set(first, scan.Range{From: first + 2, To: argument.To})
		case !s.Sigils:
		case s.Is(first, "[") && s.Skip(first) == argument.To:
			option = s.entry(first)
		case s.Is(first, "...") || n > 0 && strings.HasPrefix(s.Text(first), "$") && option.State != scan.Set:
			option.State = scan.Hidden
		}
	}
	return option
}

func (s *finder) entry(open int) (option scan.Option) {
	for _, entry := range s.Split(s.Inside(open)) {
		key := s.At(entry.From)
		switch {
		case key.Kind == scan.String && key.Text == s.watch.Option && s.Is(entry.From+1, "=>"):
			option = s.set(entry.From, scan.Range{From: entry.From + 2, To: entry.To})
		case s.Is(entry.From, "...") && option.State == scan.Set:
			option.Overridable = true
		case s.Is(entry.From, "..."):
			option.State = scan.Hidden
		}
	}
	return option
}

// assigned looks for "option = value" in C#'s object initialiser or in Kotlin's block.
func (s *finder) assigned(brace int) (option scan.Option) {
	block := s.Inside(brace)
	for i := block.From; i < block.To; i = s.Skip(i) {
		if s.Is(i, s.watch.Option) && s.Is(i+1, "=") && !s.IsDot(i-1) && s.roles[i] == code {
			value := s.Initial(i + 1)
			value.To = s.Find(value, ",")
			option = s.set(i, value)
			i = max(i, value.To-1)
		}
	}
	return option
}

// set returns the option whose key is at a token. One without a value is a flag that is on.
func (s *finder) set(key int, value scan.Range) scan.Option {
	name := s.At(key).Span
	option := scan.Option{State: scan.Set, Key: name, Value: scan.Value{Kind: scan.True, Span: name}}
	if value.Len() > 0 {
		option.Value = s.value(value)
	}
	return option
}

var constants = scan.Constants{
	"null": scan.Nothing, "true": scan.True, "false": scan.False,
	"NULL": scan.Nothing, "TRUE": scan.True, "FALSE": scan.False,
}

// value reads an expression, through parentheses and the constants of this file.
func (s *finder) value(r scan.Range) scan.Value {
	for range scan.MaxMembers {
		if r.Len() == 3 && s.Is(r.From, "this", "self", "static") && s.IsDot(r.From+1) {
			r.From += 2
		}
		if constant, ok := s.variables.Lookup(s.Text(r.From), r.From).Constant(); ok && r.Len() == 1 {
			r = constant
		} else if s.Is(r.From, "(") && s.Skip(r.From) == r.To && r.Len() > 2 {
			r = s.Inside(r.From)
		} else {
			break
		}
	}
	return s.Value(r, constants)
}
