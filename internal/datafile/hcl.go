package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// maxHCLOperators bounds the operators on which the library's parser calls itself without a bracket.
const maxHCLOperators = 10_000

// parseHCL puts a block under its type and then each of its labels. It evaluates nothing: an
// expression that is no literal is the String of its source.
func parseHCL(text []byte) ([]*Node, error) {
	if err := checkHCLDepth(text); err != nil {
		return nil, err
	}
	file, faults := hclsyntax.ParseConfig(text, "", hcl.InitialPos)
	if fault, ok := errors.AsType[*hcl.Diagnostic](errors.Join(faults.Errs()...)); ok {
		return nil, errorAt(text, cmp.Or(fault.Subject, &hcl.Range{}).Start.Byte, errors.New(fault.Summary))
	}
	return []*Node{hclBody(text, file.Body.(*hclsyntax.Body))}, nil
}

func checkHCLDepth(text []byte) error {
	tokens, _ := hclsyntax.LexConfig(text, "", hcl.InitialPos) // The parser reports the same faults.
	depth, operators := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(0, depth-1)
		case hclsyntax.TokenTemplateControl:
			depth, operators = depth+1, operators+1
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenStar:
			operators++
		default:
		}
		if depth > maxDepth {
			return errTooDeep
		}
	}
	if operators > maxHCLOperators {
		return fmt.Errorf("it has more than %d operators", maxHCLOperators)
	}
	return nil
}

func hclBody(text []byte, body *hclsyntax.Body) *Node {
	node := &Node{Kind: Map}
	byPlace := func(a, b *hclsyntax.Attribute) int {
		return cmp.Compare(a.NameRange.Start.Byte, b.NameRange.Start.Byte)
	}
	for _, attribute := range slices.SortedFunc(maps.Values(body.Attributes), byPlace) {
		node.add(placed(hclValue(text, attribute.Expr), attribute.Name, attribute.NameRange.Start.Byte))
	}
	for _, block := range body.Blocks {
		parent, name, offset := node, block.Type, block.TypeRange.Start.Byte
		for _, label := range block.Labels {
			if group := parent.Child(name); group != nil && group.Kind == Map {
				parent = group
			} else {
				parent = parent.add(&Node{Kind: Map, Name: name, Offset: offset})
			}
			name = label
		}
		parent.add(placed(hclBody(text, block.Body), name, offset))
	}
	return node
}

func hclValue(text []byte, expression hclsyntax.Expression) *Node {
	source := string(expression.Range().SliceBytes(text))
	node := &Node{Kind: String, Text: source}
	switch expression := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		node = &Node{Kind: List}
		for _, item := range expression.Exprs {
			node.add(hclValue(text, item))
		}
	case *hclsyntax.ObjectConsExpr:
		node = &Node{Kind: Map}
		for _, item := range expression.Items {
			key := hclValue(text, item.KeyExpr)
			node.set(placed(hclValue(text, item.ValueExpr), key.Text, key.Offset))
		}
	case *hclsyntax.ObjectConsKeyExpr:
		return hclValue(text, expression.Wrapped)
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		node.Text = hclTemplate(expression, source)
	case *hclsyntax.LiteralValueExpr, *hclsyntax.UnaryOpExpr:
		if value, err := strconv.ParseFloat(source, 64); err == nil {
			node = numberNode(source, value)
		} else if source == "true" || source == "false" {
			node = boolNode(source == "true")
		} else if source == "null" {
			node.Kind = Null
		}
	}
	node.Offset = expression.Range().Start.Byte
	return node
}

// hclTemplate returns a string's value, or its source without the quotes if it holds expressions.
func hclTemplate(expression hclsyntax.Expression, source string) string {
	template, plain := expression.(*hclsyntax.TemplateExpr)
	var value []byte
	for i := 0; plain && i < len(template.Parts); i++ {
		part, literal := template.Parts[i].(*hclsyntax.LiteralValueExpr)
		if plain = literal && part.Val.Type() == cty.String; plain {
			value = append(value, part.Val.AsString()...)
		}
	}
	switch {
	case plain:
		return string(value)
	case len(source) > 1 && source[0] == '"':
		return source[1 : len(source)-1]
	}
	return source
}
