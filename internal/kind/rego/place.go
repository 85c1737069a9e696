package rego

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"adrcheck/internal/datafile"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
	"adrcheck/policies"
)

// place adds a violation to the inspection of its file. Its site is known by its key or its line's
// text and not by its message, so that a policy can be reworded without disturbing the baseline.
func place(v policies.Violation, input Input, all []kind.Inspection) error {
	i, found := sort.Find(len(input.Files), func(i int) int { return strings.Compare(v.Path, input.Files[i].Path) })
	if !found {
		return fmt.Errorf("a violation names %q, which is not among input.files", v.Path)
	}
	file := input.Files[i]
	i, _ = sort.Find(len(all), func(i int) int { return strings.Compare(v.Path, all[i].Path) })
	seen, offence := &all[i], kind.WholeFile(v.Message).Offences[0]
	switch {
	case v.Key != nil && v.Line > 0:
		return fmt.Errorf("a violation in %s has both line and key; give one", v.Path)
	case v.Line > len(file.starts):
		lines := kind.Count(len(file.starts), "line")
		return fmt.Errorf("a violation names line %d of %s, which has %s", v.Line, v.Path, lines)
	case v.Line > 0:
		offence.Span, offence.Anywhere = restOfLine(seen.Text, file.starts[v.Line-1]), false
		offence.Content = kind.Squeeze(seen.Text[offence.Start:offence.End])
	case v.Key != nil:
		steps, err := stepsOf(v.Key)
		if err != nil || file.root == nil {
			return fmt.Errorf("a violation has the key %s, which is no path into data of %s", v.Key, v.Path)
		}
		node, _ := file.root.At(steps)
		offence.Span, offence.Anywhere = restOfLine(seen.Text, node.Offset), node == file.root
		offence.Content = keyContent(file.root, steps)
	}
	seen.Offences = append(seen.Offences, offence)
	return nil
}

// restOfLine returns what stands from an offset to the end of its line, without the space around it.
func restOfLine(text []byte, offset int) scan.Span {
	line, _, _ := bytes.Cut(text[offset:], []byte("\n"))
	start := offset + len(line) - len(bytes.TrimLeft(line, " \t"))
	return scan.Span{Start: start, End: max(start, offset+len(bytes.TrimRight(line, " \t")))}
}

// stepsOf reads a key, which is a text with dots or an array of names and indexes.
func stepsOf(key json.RawMessage) ([]string, error) {
	var dotted string
	if json.Unmarshal(key, &dotted) == nil {
		return strings.Split(dotted, "."), nil
	}
	var parts []json.RawMessage
	err := json.Unmarshal(key, &parts)
	steps := make([]string, len(parts))
	for i, part := range parts {
		if json.Unmarshal(part, &steps[i]) != nil {
			steps[i] = string(part)
		}
	}
	return steps, err
}

// keyContent is a key with its value, if that is a scalar. An index is left out, since an item that
// is put before it changes it.
func keyContent(root *datafile.Node, steps []string) string {
	names := slices.Clone(steps)
	for i, step := range steps {
		if _, err := strconv.Atoi(step); err == nil {
			names[i] = "*"
		}
	}
	content := "key " + strings.Join(names, ".")
	if node, found := root.At(steps); found && node.IsScalar() {
		content += " = " + node.Text
	}
	return content
}
