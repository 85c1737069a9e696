package rust

import "adrcheck/internal/lang/scan"

// maxChainLinks bounds the methods of one builder.
const maxChainLinks = 256

var constants = scan.Constants{"None": scan.Nothing, "true": scan.True, "false": scan.False}

// option reads the watched option as a builder's method after the call, or as a struct's field.
func (s *scanner) option(first, open int) scan.Option {
	option, chained := s.builderOption(s.Skip(open))
	if option.State == scan.Set {
		return option
	}
	literal := false
	for _, argument := range s.Split(s.Inside(open)) {
		if s.Is(argument.From, "&") {
			argument.From++
		}
		if brace, _ := s.path(argument.From); s.Is(brace, "{") && s.Skip(brace) == argument.To {
			option, literal = s.field(brace), true
		}
	}
	// A builder that is kept or handed on may get the option later.
	assigned := s.Is(first-1, "=") && (!chained || s.Is(first-3, "mut"))
	kept := assigned || s.Kind(s.Skip(open)) == scan.Close
	if !literal && (kept || !chained && s.hasUnknownArgument(open)) {
		option.State = scan.Hidden
	}
	return option
}

func (s *scanner) hasUnknownArgument(open int) bool {
	for _, argument := range s.Split(s.Inside(open)) {
		if s.value(argument).Kind == scan.Expression {
			return true
		}
	}
	return false
}

func (s *scanner) builderOption(i int) (option scan.Option, chained bool) {
	for range maxChainLinks {
		if s.Is(i, "?") {
			i++
		}
		if !s.Is(i, ".") {
			break
		}
		method := i + 1
		if i = s.skipTurbofish(method + 1); !s.Is(i, "(") {
			continue
		}
		if s.Is(method, s.watch.Option) {
			key := s.At(method).Span
			option = scan.Option{State: scan.Set, Key: key, Value: scan.Value{Kind: scan.True, Span: key}}
			if arguments := s.Split(s.Inside(i)); len(arguments) > 0 {
				option.Value = s.value(arguments[len(arguments)-1])
			}
		}
		i, chained = s.Skip(i), true
	}
	return option, chained
}

func (s *scanner) field(brace int) (option scan.Option) {
	for _, part := range s.Split(s.Inside(brace)) {
		if s.Is(part.From, "..") {
			option.State = scan.Hidden
		} else if s.Is(part.From, s.watch.Option) {
			value := part
			if s.Is(part.From+1, ":") {
				value.From += 2
			}
			return scan.Option{State: scan.Set, Key: s.At(part.From).Span, Value: s.value(value)}
		}
	}
	return option
}

// value reads an expression, through Some and the constants of this file.
func (s *scanner) value(r scan.Range) scan.Value {
	for range scan.MaxMembers {
		if constant, ok := s.values.Lookup(s.Text(r.From), r.From).Constant(); ok && r.Len() == 1 {
			r = constant
		} else if s.Is(r.From, "Some") && s.Is(r.From+1, "(") && s.Skip(r.From+1) == r.To {
			r = s.Inside(r.From + 1)
		} else {
			break
		}
	}
	if s.Is(r.From, "{") {
		return scan.Value{Span: s.Span(r)}
	}
	return s.Value(r, constants)
}
