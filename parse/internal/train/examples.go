package main

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
)

//go:embed examples
var exampleFiles embed.FS

// invented stands for the repository of the example sentences.
const invented = "(examples)"

// exampleLabels are the letters that open the lines of an example file.
var exampleLabels = map[string]string{"U": detect.Universal, "B": detect.Behaviour, "N": noClaim}

// scene is where the example sentences below a bracketed line stand. They take its roles and
// kinds of block in turn, so that the model does not tie a wording to one place.
type scene struct {
	heading, leadIn string
	roles, blocks   []string
}

func readExamples() ([]sample, error) {
	files, err := fs.Glob(exampleFiles, "examples/*.txt")
	if err != nil {
		return nil, err
	}
	var samples []sample
	for _, file := range files {
		data, err := exampleFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		found, err := parseExamples(file, string(data))
		if err != nil {
			return nil, err
		}
		samples = append(samples, found...)
	}
	return samples, nil
}

func parseExamples(file, text string) ([]sample, error) {
	var samples []sample
	var current scene
	for i, line := range strings.Split(text, "\n") {
		place := fmt.Sprintf("%s:%d", file, i+1)
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			current, err = parseScene(line)
		case current.roles == nil:
			err = errors.New("a sentence stands before the first scene")
		default:
			var s sample
			letter, text, _ := strings.Cut(line, " ")
			alone := &record{[]prose.Sentence{current.place(text, len(samples))}}
			s, err = newSample(invented, place, cmp.Or(exampleLabels[letter], letter), alone, 0)
			samples = append(samples, s)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
	return samples, nil
}

// parseScene reads "[roles | blocks | heading | lead-in]", whose last two parts are optional.
func parseScene(line string) (scene, error) {
	var parts [4]string
	copy(parts[:], strings.Split(strings.Trim(line, "[]"), "|"))
	s := scene{
		roles: strings.Fields(parts[0]), blocks: strings.Fields(parts[1]),
		heading: strings.TrimSpace(parts[2]), leadIn: strings.TrimSpace(parts[3]),
	}
	if len(s.roles) == 0 || len(s.blocks) == 0 {
		return s, errors.New("a scene needs a role and a kind of block")
	}
	return s, nil
}

// place puts the nth example into the scene.
func (s scene) place(text string, n int) detect.Sentence {
	sentence := detect.Sentence{
		Text: text, LeadIn: s.leadIn,
		Role: s.roles[n%len(s.roles)], Block: prose.BlockKind(s.blocks[n/len(s.roles)%len(s.blocks)]),
	}
	// As in real records, two in five of a paragraph's sentences open it, and two in three stand
	// right under the heading that gives the role.
	sentence.First = sentence.Block != prose.Paragraph || n%5 < 2
	switch {
	case s.heading != "":
		sentence.Headings = []string{s.heading}
	case sentence.Role != "other" && n%3 > 0:
		sentence.Headings = []string{sentence.Role}
	}
	return sentence
}
