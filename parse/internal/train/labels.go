package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
)

// The labels besides the kinds of claim. A disputed row is left out.
const (
	noClaim  = "none"
	disputed = "disputed"
)

// sample is a labelled stretch of a record.
type sample struct {
	repository, place, label string
	// sentences are those that the stretch overlaps: one, unless the labeller cut the text elsewhere.
	sentences []detect.Sentence
	// seen is the observation of the longest of them that has a cue.
	seen detect.Observation
}

func newSample(repository, place, label string, sentences ...detect.Sentence) (sample, error) {
	s := sample{repository: repository, place: place, label: label, sentences: sentences}
	if label != detect.Universal && label != detect.Behaviour && label != noClaim {
		return s, fmt.Errorf("the label %q is not universal, behaviour or none", label)
	}
	longest := 0
	for _, sentence := range sentences {
		if seen := detect.Observe(sentence); len(seen.Cues) > 0 && len(sentence.Text) > longest {
			s.seen, longest = seen, len(sentence.Text)
		}
	}
	return s, nil
}

// corpus reads each record once.
type corpus struct {
	files fs.FS
	read  map[string][]prose.Sentence
}

func newCorpus(files fs.FS) *corpus { return &corpus{files, map[string][]prose.Sentence{}} }

func (c *corpus) sentences(path string) ([]prose.Sentence, error) {
	if sentences, ok := c.read[path]; ok {
		return sentences, nil
	}
	data, err := fs.ReadFile(c.files, path)
	if err != nil {
		return nil, err
	}
	doc, err := prose.Read(path, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.read[path] = doc.Sentences
	return doc.Sentences, nil
}

const labelHeader = "path\tline\toffset\tend_offset\tlabel"

// readLabels reads a label file, and finds each row's sentences in the corpus.
func (c *corpus) readLabels(file string) ([]sample, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	rows := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n")
	if rows[0] != labelHeader {
		return nil, fmt.Errorf("%s:1: the first line must be %q", file, labelHeader)
	}
	var samples []sample
	for i, row := range rows[1:] {
		if strings.HasSuffix(row, "\t"+disputed) {
			continue
		}
		s, err := c.readRow(row)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+2, err)
		}
		samples = append(samples, s)
	}
	return samples, nil
}

func (c *corpus) readRow(row string) (sample, error) {
	fields := strings.Split(row, "\t")
	if len(fields) != 5 {
		return sample{}, fmt.Errorf("the row has %d fields, not 5", len(fields))
	}
	path := fields[0]
	start, startErr := strconv.Atoi(fields[2])
	end, endErr := strconv.Atoi(fields[3])
	all, err := c.sentences(path)
	if err := errors.Join(startErr, endErr, err); err != nil {
		return sample{}, err
	}
	var overlapping []detect.Sentence
	for _, s := range all {
		// Two stretches are the same sentence if they share at least half of the shorter.
		if shared := min(s.EndOffset, end) - max(s.Offset, start); shared > 0 && 2*shared >= min(s.EndOffset-s.Offset, end-start) {
			overlapping = append(overlapping, s.Sentence)
		}
	}
	repository, _, _ := strings.Cut(path, "/")
	return newSample(repository, path+":"+fields[1], fields[4], overlapping...)
}
