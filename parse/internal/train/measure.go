package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/scorer"
)

// outcome is a sample with the strongest judgement of its sentences.
type outcome struct {
	sample
	detect.Judgement
}

// evaluate fits a model and judges the held-out samples by it.
func evaluate(training, held []sample) ([]outcome, error) {
	seen := sizes(training)
	for _, s := range held {
		if seen[s.repository] > 0 {
			return nil, fmt.Errorf("%s: the repository is also in the training labels", s.place)
		}
	}
	model, err := scorer.Decode(scorer.Encode(fit(training)))
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(held))
	judges := map[*record]*detect.Record{}
	for i, s := range held {
		judge := judges[s.record]
		if judge == nil {
			judge = &detect.Record{Model: model}
			for _, sentence := range s.record.sentences {
				judge.Add(sentence)
			}
			judges[s.record] = judge
		}
		o := &outcomes[i]
		o.sample = s
		for _, sentence := range s.overlapped {
			if j := judge.Judge(sentence); o.Kind == "" || j.Kind == detect.Universal && o.Confidence != detect.High {
				o.Judgement = j
			}
		}
	}
	return outcomes, nil
}

func sizes(samples []sample) map[string]int {
	sizes := map[string]int{}
	for _, s := range samples {
		sizes[s.repository]++
	}
	return sizes
}

// crossValidate judges each measured sample by a model that has seen nothing of its repository.
func crossValidate(all, measured []sample, folds int) ([]outcome, error) {
	var outcomes []outcome
	for _, fold := range deal(sizes(measured), folds) {
		inFold := func(s sample) bool { return slices.Contains(fold, s.repository) }
		held := slices.DeleteFunc(slices.Clone(measured), func(s sample) bool { return !inFold(s) })
		judged, err := evaluate(slices.DeleteFunc(slices.Clone(all), inFold), held)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, judged...)
	}
	return outcomes, nil
}

// deal shares out the repositories, largest first, each to the fold that has the fewest samples.
func deal(sizes map[string]int, count int) [][]string {
	names := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) })
	folds := make([][]string, min(count, len(names)))
	loads := make([]int, len(folds))
	for _, name := range names {
		least := slices.Index(loads, slices.Min(loads))
		folds[least], loads[least] = append(folds[least], name), loads[least]+sizes[name]
	}
	return folds
}

// levels are the lines of a report: which judgements count, and as which label.
var levels = []struct{ name, kind, confidence string }{
	{"high", detect.Universal, detect.High},
	{"high+likely", detect.Universal, ""},
	{"behaviour", detect.Behaviour, ""},
}

func report(w io.Writer, title string, outcomes []outcome, withErrors bool) {
	for _, o := range outcomes {
		if withErrors && (o.Kind == detect.Universal) != (o.label == detect.Universal) && len(o.overlapped) > 0 {
			judged := strings.TrimSpace(o.Confidence + " " + cmp.Or(o.Kind, noClaim))
			fmt.Fprintf(w, "%s: %s, judged %s: %s\n", o.place, o.label, judged, o.record.sentences[o.overlapped[0]].Text)
		}
	}
	fmt.Fprintf(w, "%s: %d sentences\n", title, len(outcomes))
	for _, level := range levels {
		var flagged, wanted, right float64
		for _, o := range outcomes {
			if o.label == level.kind {
				wanted++
			}
			if o.Kind == level.kind && (level.confidence == "" || o.Confidence == level.confidence) {
				if flagged++; o.label == level.kind {
					right++
				}
			}
		}
		fmt.Fprintf(w, "  %-12s precision %.2f  recall %.2f  F1 %.2f  (%.0f right of %.0f flagged, %.0f labelled)\n",
			level.name, right/max(flagged, 1), right/max(wanted, 1), 2*right/max(flagged+wanted, 1), right, flagged, wanted)
	}
}
