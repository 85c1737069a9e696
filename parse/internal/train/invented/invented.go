// Package invented reads files of invented sentences, which serve for training and for tests.
//
// A line "[roles | blocks | heading | lead-in]" sets the scene. Each line below it is a sentence
// after U, B or N, for universal, behaviour or none.
package invented

import (
	"errors"
	"fmt"
	"strings"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
)

// Example is a sentence with its label: universal, behaviour or none.
type Example struct {
	detect.Sentence
	Kind string
}

var kinds = map[string]string{"U": detect.Universal, "B": detect.Behaviour, "N": "none"}

// scene is where the example sentences below a bracketed line stand. They take its roles and
// kinds of block in turn, so that the model does not tie a wording to one place.
type scene struct {
	heading, leadIn string
	roles, blocks   []string
}

// Read reads the text of a file, whose name is for errors.
func Read(name, text string) ([]Example, error) {
	var examples []Example
	var current scene
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		var err error
		switch letter, sentence, _ := strings.Cut(line, " "); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			current, err = parseScene(line)
		case current.roles == nil:
			err = errors.New("a sentence stands before the first scene")
		case kinds[letter] == "":
			err = fmt.Errorf("the label %q is not U, B or N", letter)
		default:
			examples = append(examples, Example{current.place(sentence, len(examples)), kinds[letter]})
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return examples, nil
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
	// As in real records, two in three stand right under the heading that gives the role.
	switch {
	case s.heading != "":
		sentence.Headings = []string{s.heading}
	case sentence.Role != "other" && n%3 > 0:
		sentence.Headings = []string{sentence.Role}
	}
	return sentence
}
