package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/markup"
	"adrcheck/parse/internal/prose"
)

// The labels besides the kinds of claim. A disputed row is left out.
const (
	noClaim  = "none"
	disputed = "disputed"
)

// record holds the sentences of a file.
type record struct{ sentences []prose.Sentence }

// sample is a labelled stretch of a record.
type sample struct {
	repository, place, label string
	record                   *record
	// overlapped indexes the record's sentences: one, unless the labeller cut the text elsewhere.
	overlapped []int
	// seen is the observation of the longest of them that has a cue.
	seen detect.Observation
}

func newSample(repository, place, label string, r *record, overlapped ...int) (sample, error) {
	s := sample{repository: repository, place: place, label: label, record: r, overlapped: overlapped}
	if label != detect.Universal && label != detect.Behaviour && label != noClaim {
		return s, fmt.Errorf("the label %q is not universal, behaviour or none", label)
	}
	longest := 0
	for _, i := range overlapped {
		sentence := r.sentences[i]
		if seen := detect.Observe(sentence); len(seen.Cues) > 0 && len(sentence.Text) > longest {
			s.seen, longest = seen, len(sentence.Text)
		}
	}
	return s, nil
}

// corpus reads each record once.
type corpus struct {
	files fs.FS
	read  map[string]*record
}

func newCorpus(files fs.FS) *corpus { return &corpus{files, map[string]*record{}} }

func (c *corpus) record(path string) (*record, error) {
	if r, ok := c.read[path]; ok {
		return r, nil
	}
	data, err := fs.ReadFile(c.files, path)
	if err != nil {
		return nil, err
	}
	doc, err := markup.Read(path, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.read[path] = &record{doc.Sentences}
	return c.read[path], nil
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
	r, err := c.record(path)
	if err := errors.Join(startErr, endErr, err); err != nil {
		return sample{}, err
	}
	var overlapped []int
	for i, s := range r.sentences {
		// Two stretches are the same sentence if they share at least half of the shorter.
		if shared := min(s.EndOffset, end) - max(s.Offset, start); shared > 0 && 2*shared >= min(s.EndOffset-s.Offset, end-start) {
			overlapped = append(overlapped, i)
		}
	}
	repository, _, _ := strings.Cut(path, "/")
	return newSample(repository, path+":"+fields[1], fields[4], r, overlapped...)
}
