package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	corpusName   = "deepseek-ai/deepseek-harness"
	corpusCommit = "b150a551"
	notesFolder  = ".agents/notes"
)

var (
	// A note's name starts with its date, and a translation has its language before .md.
	englishNote = regexp.MustCompile(`/\d{4}-\d\d-\d\d-[^/]*\.md$`)
	testInCode  = regexp.MustCompile("`[^` ]+\\.(spec|test)\\.tsx?`")
	// keyword is what the rule in configs/styles looks for.
	keyword = regexp.MustCompile(`(?i)\b(every|always|never)\b`)
)

// corpus is the checkout that the tools read.
type corpus struct {
	dir   string
	notes []note
	// typeScript counts the .ts and .tsx files.
	typeScript int
	// inForce holds the paths of the notes in force, and sources those of the .ts files.
	inForce, sources []string
}

type note struct {
	path string
	size int
	// typical is true for a note in force that cites a test and has a keyword, so both tools have work to do.
	typical bool
}

func (b *bench) readCorpus(ctx context.Context, dir string) (corpus, error) {
	c := corpus{dir: dir}
	head, err := b.output(ctx, dir, "git", "rev-parse", "HEAD")
	if err != nil {
		return c, err
	}
	if !strings.HasPrefix(head, corpusCommit) {
		return c, fmt.Errorf("HEAD is %.8s, and the targets are set for %s at %s", head, corpusName, corpusCommit)
	}
	files, err := b.output(ctx, dir, "git", "ls-files", "-z")
	if err != nil {
		return c, err
	}
	for file := range strings.SplitSeq(files, "\x00") {
		if strings.HasSuffix(file, ".ts") || strings.HasSuffix(file, ".tsx") {
			c.typeScript++
		}
		if strings.HasSuffix(file, ".ts") {
			c.sources = append(c.sources, file)
		}
		if isEnglishNote(file) && isInForce(file) {
			c.inForce = append(c.inForce, file)
		}
		if isEnglishNote(file) {
			text, err := os.ReadFile(filepath.Join(dir, file))
			if err != nil {
				return c, err
			}
			c.notes = append(c.notes, newNote(file, text))
		}
	}
	if len(c.notes) == 0 {
		return c, errors.New("there are no notes in " + notesFolder + "; give the checkout's top folder")
	}
	return c, nil
}

func isEnglishNote(file string) bool {
	return strings.HasPrefix(file, notesFolder+"/") && englishNote.MatchString(file) && !strings.HasSuffix(file, ".zh.md")
}

func isInForce(note string) bool { return strings.HasPrefix(note, notesFolder+"/implemented/") }

func newNote(path string, text []byte) note {
	return note{path: path, size: len(text), typical: isInForce(path) && testInCode.Match(text) && keyword.Match(text)}
}

// medianNote returns the typical note whose size is nearest to the median of all.
func medianNote(notes []note) (note, error) {
	var sizes []float64
	var typical []note
	for _, n := range notes {
		if sizes = append(sizes, float64(n.size)); n.typical {
			typical = append(typical, n)
		}
	}
	if len(typical) == 0 {
		return note{}, errors.New("no note in force cites a test")
	}
	middle := int(median(sizes))
	distance := func(n note) int { return max(n.size-middle, middle-n.size) }
	return slices.MinFunc(typical, func(a, b note) int { return cmp.Compare(distance(a), distance(b)) }), nil
}
