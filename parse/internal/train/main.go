// Train fits the claim detector's weights to labelled sentences, and measures the detector.
//
//	go run ./parse/internal/train -corpus DIR [-out FILE] [-folds N] [-test LABELS] [-errors] LABELS...
//
// DIR holds a folder of records for each repository that the label files name. See docs/claims.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"adrcheck/parse/internal/scorer"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(2)
	}
}

type options struct {
	corpus, out, test string
	folds             int
	errors            bool
	labels            []string
}

func readOptions(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("train", flag.ContinueOnError)
	flags.StringVar(&o.corpus, "corpus", "", "the `folder` that the labels' paths start from")
	flags.StringVar(&o.out, "out", "", "write the weights to this `file`")
	flags.StringVar(&o.test, "test", "", "measure the fit on this label `file`, whose repositories it has not seen")
	flags.IntVar(&o.folds, "folds", 0, "cross-validate on the first label file, holding out whole repositories in `n` groups")
	flags.BoolVar(&o.errors, "errors", false, "print each false alarm and miss")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.labels = flags.Args()
	switch {
	case o.corpus == "" || len(o.labels) == 0:
		return o, errors.New("give -corpus and at least one label file")
	case o.folds == 1 || o.folds < 0:
		return o, fmt.Errorf("-folds is %d, and must be 2 or more", o.folds)
	case o.out == "" && o.test == "" && o.folds == 0:
		return o, errors.New("nothing to do: give -out, -folds or -test")
	}
	return o, nil
}

func run(args []string, stdout io.Writer) error {
	o, err := readOptions(args)
	if err != nil {
		return err
	}
	samples, err := readExamples()
	if err != nil {
		return err
	}
	records := newCorpus(os.DirFS(o.corpus))
	var measured []sample
	for i, file := range o.labels {
		labelled, err := records.readLabels(file)
		if err != nil {
			return err
		}
		if samples = append(samples, labelled...); i == 0 {
			measured = labelled
		}
	}
	if o.folds > 0 {
		outcomes, err := crossValidate(samples, measured, o.folds)
		if err != nil {
			return err
		}
		report(stdout, "cross-validation on "+o.labels[0], outcomes, o.errors)
	}
	if o.test != "" {
		held, err := records.readLabels(o.test)
		if err != nil {
			return err
		}
		outcomes, err := evaluate(samples, held)
		if err != nil {
			return err
		}
		report(stdout, o.test, outcomes, o.errors)
	}
	if o.out == "" {
		return nil
	}
	return writeWhole(o.out, scorer.Encode(fit(samples)))
}

// writeWhole replaces a file in one step.
func writeWhole(path string, data []byte) error {
	if err := os.WriteFile(path+".tmp", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
