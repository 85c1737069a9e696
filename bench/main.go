// Command bench measures adrcheck beside its peers and prints the figures as Markdown.
//
//	go run ./bench -repo PATH
//
// PATH is a checkout of deepseek-ai/deepseek-harness at b150a551. It is only read: every tool gets
// a configuration from a temporary folder, and none of the checkout's code is run.
//
// The exit code is 0 when every target is met, 1 when one is missed, and 2 when nothing could be measured.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

var errMissed = errors.New("a target was missed")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	fmt.Fprintln(os.Stderr, "bench:", err)
	if errors.Is(err, errMissed) {
		os.Exit(1)
	}
	os.Exit(2)
}

type options struct {
	repo, adrcheck string
	// peers holds each peer's program by the peer's name.
	peers map[string]*string
	cases []benchCase
	runs  int
}

func parseOptions(args []string, stderr io.Writer) (options, error) {
	o := options{peers: map[string]*string{}}
	var all []string
	for _, c := range allCases {
		all = append(all, c.name)
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&o.repo, "repo", "", "the `PATH` of a checkout of "+corpusName+" at "+corpusCommit)
	flags.StringVar(&o.adrcheck, "adrcheck", "", "the `PROGRAM` to measure (default: build it from this module)")
	flags.IntVar(&o.runs, "runs", 9, "take the median of `N` runs, after one that warms the file cache")
	names := flags.String("cases", strings.Join(all, ","), "the `CASES` to measure")
	for _, p := range allPeers {
		o.peers[p.name] = flags.String(p.name, p.name, "the `PROGRAM` of this peer")
	}
	switch err := flags.Parse(args); {
	case err != nil:
		return o, err
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; the checkout goes after -repo", flags.Arg(0))
	case o.runs < 1:
		return o, fmt.Errorf("-runs %d: expected a positive number", o.runs)
	}
	for name := range strings.SplitSeq(*names, ",") {
		at := slices.Index(all, name)
		if at < 0 {
			return o, fmt.Errorf("-cases: unknown case %q; expected some of %s", name, strings.Join(all, ","))
		}
		if allCases[at].needsCorpus() && o.repo == "" {
			return o, fmt.Errorf("the case %s needs -repo, a checkout of %s at %s", name, corpusName, corpusCommit)
		}
		o.cases = append(o.cases, allCases[at])
	}
	return o, nil
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o, err := parseOptions(args, stderr)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "adrcheck-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{scratch: scratch, env: toolEnvironment(os.Environ()), progress: stderr}
	if err := b.setUp(ctx, o); err != nil {
		return err
	}
	var comparisons []comparison
	for _, c := range o.cases {
		fmt.Fprintln(stderr, "preparing", c.name)
		prepared, err := c.prepare(ctx, b)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		comparisons = append(comparisons, prepared)
	}
	if err := b.measure(ctx, comparisons, o.runs); err != nil {
		return err
	}
	if _, err := io.WriteString(stdout, render(b.conditions(o.runs), comparisons)); err != nil {
		return err
	}
	if slices.ContainsFunc(comparisons, comparison.missed) {
		return errMissed
	}
	return nil
}

// bench is what the cases share.
type bench struct {
	scratch  string
	env      []string
	progress io.Writer
	// programs holds the absolute path of adrcheck and of each peer in use, by name.
	programs map[string]string
	versions []string
	corpus   corpus
}

func (b *bench) setUp(ctx context.Context, o options) (err error) {
	if b.programs, err = findPeers(o.cases, o.peers); err != nil {
		return err
	}
	if slices.ContainsFunc(o.cases, benchCase.needsCorpus) {
		if b.corpus, err = b.readCorpus(ctx, o.repo); err != nil {
			return fmt.Errorf("-repo %s: %w", o.repo, err)
		}
	}
	if err := os.CopyFS(b.scratch, configs); err != nil {
		return err
	}
	if b.programs[adrcheck], err = b.findOrBuild(ctx, o.adrcheck); err != nil {
		return err
	}
	return b.readVersions(ctx)
}

// config returns the path of a file from the folder configs.
func (b *bench) config(name string) string { return filepath.Join(b.scratch, "configs", name) }
