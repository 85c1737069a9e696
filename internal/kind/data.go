package kind

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"adrcheck/internal/datafile"
	"adrcheck/internal/lang/scan"
)

// Data returns the documents of a data file, which is parsed once.
func Data(file *File) ([]*datafile.Node, error) {
	type documents struct{}
	return Fact(file, documents{}, func() ([]*datafile.Node, error) { return datafile.Parse(file.Path, file.Text) })
}

// DataFiles is Readable for a check that reads keys.
func (p *Pass) DataFiles() (notes []string, err error) {
	return p.Readable(func(path string) bool {
		if datafile.Known(path) {
			return true
		}
		file, err := p.Tree.Open(path)
		if err == nil {
			_, err = Data(file)
		}
		return !errors.Is(err, datafile.ErrFormat)
	}, datafile.ErrFormat.Error()+"; use a regular expression in place of key")
}

// InspectKey calls look with each document's matches of a key. A file that does not parse is not judged.
func InspectKey(file *File, key string, look func(seen *Inspection, match datafile.Match)) (seen Inspection) {
	documents, err := Data(file)
	if err != nil {
		return Unjudged(0, fmt.Sprintf("cannot read %s from this file: %v", key, err))
	}
	for _, document := range documents {
		for _, match := range document.Find(key) {
			if look(&seen, match); len(seen.Offences) > scan.MaxSites {
				return TooMany("the key is wrong")
			}
		}
	}
	return seen
}

// KeyOffence is an offence at a key. It is known by its path, without list indexes, and its value.
func KeyOffence(match datafile.Match, message string) Offence {
	content := "key " + match.Shape
	if !match.Missing {
		content += "=" + Excerpt([]byte(match.Node.JSON()))
	}
	return Offence{Span: scan.Span{Start: match.Node.Offset, End: match.Node.Offset}, Content: content, Message: message}
}

// ValueSpan returns where a scalar is spelt in the text. It fails for one with escapes in it.
func ValueSpan(text []byte, node *datafile.Node) (span scan.Span, ok bool) {
	from := node.Offset
	if name, named := NameSpan(text, node); named {
		from = name.End
	}
	at := bytes.Index(text[from:], []byte(node.Text))
	return scan.Span{Start: from + at, End: from + at + len(node.Text)}, at >= 0 && node.IsScalar()
}

// NameSpan returns where a node's key is spelt in the text. It fails for the item of a list.
func NameSpan(text []byte, node *datafile.Node) (span scan.Span, ok bool) {
	name := bytes.TrimPrefix([]byte(node.Name), []byte("@"))
	rest := bytes.TrimLeft(text[node.Offset:], `"'<`)
	start := len(text) - len(rest)
	isIndex := len(bytes.Trim(name, "0123456789")) == 0
	return scan.Span{Start: start, End: start + len(name)}, !isIndex && bytes.HasPrefix(rest, name)
}

// The keys that ask about a value in a data file.
var (
	DataKey = Key{Name: "key", Doc: "A dotted path into each data file, in which * is every entry."}
	Equals  = Key{Name: "equals", Type: JSON, With: []string{"key"}, Doc: `The value of key. "true" is not true.`}
	Matches = Key{Name: "matches", Type: Regexp, With: []string{"key"}, Doc: "An RE2 expression for the value of key."}
)

// ValidateDataKey holds those keys to each other.
func ValidateDataKey(s Settings) error {
	switch {
	case s.Has("equals") && s.Has("matches"):
		return Faultf("matches", "equals and matches cannot share a check")
	case s.Has("equals") && !json.Valid([]byte(s.Text("equals"))):
		return Faultf("equals", "equals %q is not a JSON value", s.Text("equals"))
	}
	return nil
}

// KeyTest returns a test of whether a key is there, with the value that equals or matches asks for.
func (s Settings) KeyTest() func(datafile.Match) bool {
	pattern := s.Pattern("matches")
	return func(match datafile.Match) bool {
		switch {
		case match.Missing:
			return false
		case pattern != nil:
			return pattern.MatchString(match.Node.String())
		}
		return !s.Has("equals") || match.Node.Equals(s.Text("equals"))
	}
}

// SampleValue makes up the JSON of a value that passes KeyTest.
func (s Settings) SampleValue() string {
	if pattern := s.Pattern("matches"); pattern != nil {
		sample, _ := Sample(pattern.Regexp)
		text, _ := json.Marshal(sample) // A string always has a JSON form.
		return string(text)
	}
	return cmp.Or(s.Text("equals"), "true")
}

// KeyWords says what KeyTest looks for, for a scope.
func (s Settings) KeyWords() string {
	switch words := "the key " + s.Text("key"); {
	case s.Has("equals"):
		return words + " = " + s.Text("equals")
	case s.Has("matches"):
		return words + " matching `" + s.Text("matches") + "`"
	default:
		return words
	}
}
