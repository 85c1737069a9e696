// Package fix mends the citations of files that were renamed, and touches no other byte.
package fix

import (
	"bytes"
	"fmt"
	"slices"

	"adrcheck/model"
	"adrcheck/parse"
)

// Edit replaces one name in a record.
type Edit struct {
	Path         string
	Line, Column int
	Old, New     string
	// Offset and EndOffset count bytes of the file as stored.
	Offset, EndOffset int
}

// Plan returns the edits that mend the dead citations of records, in the order of the records and
// of their text. Renames maps each old path from the root to the file's path today. History is left
// alone: retired records, and what a record does not say exists now.
func Plan(tree model.Tree, records []model.Record, renames map[string]string) (edits []Edit, err error) {
	if len(renames) == 0 {
		return nil, nil
	}
	m := newMender(tree, renames)
	for _, record := range records {
		dead := map[int]bool{}
		for _, c := range record.Citations {
			if !c.Exists && (c.Present || len(c.Claims) > 0) && !record.At(c.Line).Retired() {
				dead[c.Offset] = true
			}
		}
		if len(dead) == 0 {
			continue
		}
		found, err := m.mendRecord(record.Path, dead)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", record.Path, err)
		}
		edits = append(edits, found...)
	}
	return edits, nil
}

func (m *mender) mendRecord(path string, dead map[int]bool) (edits []Edit, err error) {
	data, err := m.tree.ReadFile(path)
	if err != nil {
		return nil, err
	}
	record, err := parse.Parse(path, data)
	if err != nil {
		return nil, err
	}
	encoder := parse.Encoder(data)
	for i := range record.Citations {
		if c := &record.Citations[i]; dead[c.Offset] {
			found := m.mend(path, c)
			// A name with an escape in it, or one that the encoding cannot hold, is left to a person.
			if !slices.ContainsFunc(found, func(e Edit) bool { _, err := e.encode(data, encoder); return err != nil }) {
				edits = append(edits, found...)
			}
		}
	}
	// Links that share a definition share its edit.
	slices.SortStableFunc(edits, byOffset)
	return slices.Compact(edits), nil
}

// ToNearest returns the edit that puts the nearest name in place of a dead citation, if there is such a
// name and the record spells the citation out just once.
func ToNearest(path string, data []byte, c model.Citation) []Edit {
	old, err := parse.Encoder(data)(c.Ref)
	written := data[c.Offset:c.EndOffset]
	if err != nil || c.Nearest == "" || bytes.Count(written, old) != 1 {
		return nil
	}
	at := c.Offset + bytes.Index(written, old)
	return []Edit{{
		Path: path, Line: c.Line, Column: c.Column, Old: c.Ref, New: c.Nearest, Offset: at, EndOffset: at + len(old),
	}}
}

func byOffset(a, b Edit) int { return a.Offset - b.Offset }

// Apply returns a file with its edits made, in the file's own encoding. It fails, and changes
// nothing, if the file no longer has what an edit replaces.
func Apply(data []byte, edits []Edit) ([]byte, error) {
	encoder := parse.Encoder(data)
	out, done := make([]byte, 0, len(data)), 0
	for _, e := range slices.SortedStableFunc(slices.Values(edits), byOffset) {
		replacement, err := e.encode(data, encoder)
		if err == nil && e.Offset < done {
			err = fmt.Errorf("two edits overlap at %q", e.Old)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d:%d: %w", e.Path, e.Line, e.Column, err)
		}
		out, done = append(append(out, data[done:e.Offset]...), replacement...), e.EndOffset
	}
	return append(out, data[done:]...), nil
}

// encode checks an edit against the file, and returns its new bytes.
func (e Edit) encode(data []byte, encoder func(string) ([]byte, error)) ([]byte, error) {
	old, err := encoder(e.Old)
	if err != nil || e.Offset < 0 || e.EndOffset < e.Offset || e.EndOffset > len(data) ||
		!bytes.Equal(data[e.Offset:e.EndOffset], old) {
		return nil, fmt.Errorf("the file has changed: %q is no longer there", e.Old)
	}
	return encoder(e.New)
}
