package golang

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"

	"adrcheck/internal/lang/scan"
)

// contentLookahead is more tokens than scan.Tokens.Content can use.
const contentLookahead = 1024

var constants = scan.Constants{"nil": scan.Nothing, "true": scan.True, "false": scan.False}

// option reads the watched option as a field of a struct literal, or as a call such as WithTimeout(d).
func (w *walker) option(call *ast.CallExpr) scan.Option {
	var option scan.Option
	for _, argument := range call.Args {
		if address, ok := ast.Unparen(argument).(*ast.UnaryExpr); ok && address.Op == token.AND {
			argument = address.X
		}
		switch argument := ast.Unparen(argument).(type) {
		case *ast.CompositeLit:
			option = option.Then(w.field(argument), true)
		case *ast.CallExpr:
			if set, ok := w.optionCall(argument); ok {
				return set
			}
			option = option.Then(scan.Option{State: scan.Hidden}, false)
		default:
			if w.value(argument).Kind == scan.Expression {
				option = option.Then(scan.Option{State: scan.Hidden}, false)
			}
		}
	}
	return option
}

func (w *walker) field(literal *ast.CompositeLit) scan.Option {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok && key.Name == w.watch.Option {
				return scan.Option{State: scan.Set, Key: w.span(key), Value: w.value(pair.Value)}
			}
		}
	}
	return scan.Option{}
}

func (w *walker) optionCall(call *ast.CallExpr) (scan.Option, bool) {
	function := callee(call)
	if selector, ok := function.(*ast.SelectorExpr); ok {
		function = selector.Sel
	}
	if name, ok := function.(*ast.Ident); !ok || name.Name != w.watch.Option {
		return scan.Option{}, false
	}
	value := scan.Value{Kind: scan.True, Span: w.span(call)}
	if len(call.Args) > 0 {
		value = w.value(call.Args[len(call.Args)-1])
	}
	return scan.Option{State: scan.Set, Key: w.span(function), Value: value}, true
}

// value reads an expression, through the constants of this file.
func (w *walker) value(expression ast.Expr) scan.Value {
	for range scan.MaxMembers {
		expression = ast.Unparen(expression)
		name, ok := expression.(*ast.Ident)
		if !ok {
			break
		}
		spec, ok := declaration(name).(*ast.ValueSpec)
		if !ok || name.Obj.Kind != ast.Con || len(spec.Values) != len(spec.Names) {
			break
		}
		expression = spec.Values[slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == name.Name })]
	}
	span := w.span(expression)
	if _, function := expression.(*ast.FuncLit); function {
		return scan.Value{Kind: scan.Other, Span: span}
	}
	// No literal has more than two tokens.
	tokens := w.tokens(span, 3)
	return tokens.Value(tokens.Inside(-1), constants)
}

func (w *walker) content(span scan.Span) string {
	tokens := w.tokens(span, contentLookahead)
	return tokens.Content(tokens.Inside(-1))
}

// tokens returns the first tokens of a span, in the form that all languages share.
func (w *walker) tokens(span scan.Span, limit int) scan.Tokens {
	code := []byte(w.source[span.Start:min(span.End, span.Start+64*contentLookahead)])
	positions := token.NewFileSet().AddFile("", -1, len(code))
	var lexer scanner.Scanner
	lexer.Init(positions, code, nil, 0)
	var tokens scan.Tokens
	for len(tokens) < limit {
		position, sort, text := lexer.Scan()
		start := span.Start + positions.Offset(position)
		next := scan.Token{Text: text, Kind: scan.Word, Pair: -1, Span: scan.Span{Start: start, End: start + len(text)}}
		switch {
		case sort == token.EOF:
			return tokens
		case sort == token.SEMICOLON:
			continue
		case sort == token.STRING || sort == token.CHAR:
			next.Kind = scan.String
			next.Text, _ = strconv.Unquote(text) // Only a string that the limit cut short has no value.
		case sort == token.INT || sort == token.FLOAT || sort == token.IMAG:
			next.Kind = scan.Number
		case sort == token.RPAREN || sort == token.RBRACK || sort == token.RBRACE:
			next.Kind, next.Text = scan.Close, sort.String()
		case sort.IsOperator():
			next.Kind, next.Text = scan.Punct, sort.String()
		}
		tokens = append(tokens, next)
	}
	return tokens
}
