package datafile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// parseXML names elements and attributes without their prefixes. It expands XML's and HTML's own
// entities, and none that a file declares, so using one is an error.
func parseXML(text []byte) ([]*Node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	// The text is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	open, texts := []*Node{{Kind: Map}}, [][]byte{nil}
	for {
		offset, top := int(decoder.InputOffset()), len(open)-1
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(open[0].Children) > 0 {
			return open, nil
		}
		if err != nil {
			return nil, xmlError(text, int(decoder.InputOffset()), err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, errTooDeep
			}
			element := open[top].add(xmlElement(token, text[:decoder.InputOffset()], offset))
			open, texts = append(open, element), append(texts, nil)
		case xml.CharData:
			texts[top] = append(texts[top], token...)
		case xml.EndElement:
			open[top].Text = string(bytes.TrimSpace(texts[top]))
			open, texts = open[:top], texts[:top]
		}
	}
}

// xmlElement takes the text up to the end of the tag, which starts at the offset.
func xmlElement(tag xml.StartElement, text []byte, offset int) *Node {
	element := &Node{Kind: Element, Name: tag.Name.Local, Offset: offset}
	offset += len(tag.Name.Local)
	for _, attribute := range tag.Attr {
		name := attribute.Name.Local
		offset += max(0, bytes.Index(text[offset:], []byte(name)))
		element.add(&Node{Kind: Element, Name: "@" + name, Offset: offset, Text: attribute.Value})
		// The next attribute follows this one's second quote.
		if quote := bytes.IndexAny(text[offset:], `"'`); quote >= 0 {
			offset += quote + 1
			offset += bytes.IndexByte(text[offset:], text[offset-1]) + 1
		}
	}
	return element
}

func xmlError(text []byte, offset int, err error) error {
	message := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = syntax.Msg
	} else if errors.Is(err, io.EOF) {
		message = "it has no element"
	}
	return errorAt(text, offset, errors.New(message))
}
