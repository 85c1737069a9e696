package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"adrcheck/internal/ci"
	"adrcheck/internal/repo"
	"adrcheck/internal/report"
	"adrcheck/internal/typo"
	"adrcheck/model"
)

// maxStepSummary is below GitHub's 1 MiB, past which a summary is dropped whole.
const maxStepSummary = 900 << 10

// output is the flags that say where a report goes and when it fails the run.
type output struct {
	format, failOn string
	files          []string
	all            bool
	// text, if set, replaces the text format.
	text func(io.Writer, *model.Report, report.Options) error
}

func (o *output) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "text", "print the report as `FORMAT`: "+strings.Join(report.Formats(), ", "))
	flags.StringArrayVar(&o.files, "output", nil, "also write the report to a file, as `FORMAT=FILE` (repeatable)")
	flags.StringVar(&o.failOn, "fail-on", "error", "exit 1 on a finding of this `LEVEL` or worse: "+strings.Join(failLevels(), ", "))
	flags.BoolVar(&o.all, "all", false, "in text, list every finding")
	complete(cmd, "format", report.Formats())
	complete(cmd, "fail-on", failLevels())
}

func failLevels() []string { return []string{"error", "warning", "notice", "never"} }

func complete(cmd *cobra.Command, flag string, choices []string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func oneOf(flag, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s: unknown value %q; %s", flag, value, typo.Advice(value, choices))
}

func (o *output) validate() error {
	errs := []error{oneOf("--format", o.format, report.Formats()), oneOf("--fail-on", o.failOn, failLevels())}
	for _, file := range o.files {
		if format, path, _ := strings.Cut(file, "="); path == "" {
			errs = append(errs, fmt.Errorf("--output %s: expected FORMAT=FILE, such as json=report.json", file))
		} else {
			errs = append(errs, oneOf("--output", format, report.Formats()))
		}
	}
	return errors.Join(errs...)
}

func (o *output) render(w io.Writer, format string, r *model.Report, options report.Options) error {
	if format == "text" && o.text != nil {
		return o.text(w, r, options)
	}
	return report.Write(w, format, r, options)
}

func (o *output) options(hasConfig bool) report.Options {
	options := report.Options{All: o.all, ToolVersion: version(), FailOn: model.Severity(o.failOn), HasConfig: hasConfig}
	if o.failOn == "never" {
		options.FailOn = model.Off
	}
	return options
}

// failingAndShown returns the indexes of the findings that fail the run, or would without --fail-on never,
// and that one of the formats shows. A run that passes has none.
func (o *output) failingAndShown(r *model.Report) []int {
	options := o.options(true)
	least := cmp.Or(options.FailOn.Rank(), model.Error.Rank())
	if !slices.ContainsFunc(r.Findings, func(f model.Finding) bool { return f.Severity.Rank() >= least }) {
		return nil
	}
	shown := map[*model.Finding]bool{}
	for _, target := range append([]string{o.format}, o.files...) {
		format, _, _ := strings.Cut(target, "=")
		for _, f := range report.Shown(format, r, options) {
			shown[f] = true
		}
	}
	var indexes []int
	for i, f := range r.Findings {
		if shown[&r.Findings[i]] && f.Severity.Rank() >= least {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// emit writes a report wherever the flags say, and returns errFindings if it fails the run.
func (a *app) emit(ctx context.Context, o *output, r *model.Report, hasConfig bool) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	a.progress.clear()
	event, _ := a.event() // without an event there are just no links
	report.Redact(r, ci.Secrets(a.getenv))
	options := o.options(hasConfig)
	options.BlobURL = event.BlobURL()

	// One place that cannot be written to does not cost the others their report.
	var errs []error
	for _, file := range o.files {
		format, path, _ := strings.Cut(file, "=")
		errs = append(errs, a.writeReport(o, format, path, r, options))
	}
	if o.format == "github" {
		errs = append(errs, a.appendStepSummary(r, options))
	}
	options.Color = a.color()
	errs = append(errs, stdoutError(o.render(a.stdout, o.format, r, options)))
	if err := errors.Join(errs...); err != nil {
		return err
	}
	if options.FailOn != model.Off && slices.ContainsFunc(r.Findings, func(f model.Finding) bool { return f.Severity.Rank() >= options.FailOn.Rank() }) {
		return errFindings
	}
	return nil
}

func (a *app) writeReport(o *output, format, path string, r *model.Report, options report.Options) error {
	var content bytes.Buffer
	if err := o.render(&content, format, r, options); err != nil {
		return err
	}
	path, err := a.abs(path)
	if err != nil {
		return err
	}
	if stream := a.streamAt(path); stream != nil {
		_, err := stream.Write(content.Bytes())
		return stdoutError(err)
	}
	// A fork can commit a link where the report is to go.
	if event, _ := a.event(); event.Privileged() && isLink(path) && !strings.HasPrefix(path, "/dev/") {
		return fmt.Errorf("%s: cannot write: it is a link, and %s runs with a write token", path, event.Name)
	}
	return repo.WriteNamed(path, content.Bytes())
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// streamAt returns the standard stream that a link such as /dev/stdout leads to, or nil. If the
// stream goes to a file, a second writer would overwrite it.
func (a *app) streamAt(path string) io.Writer {
	named, err := os.Stat(path)
	if err != nil || !isLink(path) {
		return nil
	}
	for _, stream := range []io.Writer{a.stdout, a.stderr} {
		if file, ok := stream.(*os.File); ok {
			if info, err := file.Stat(); err == nil && os.SameFile(info, named) {
				return stream
			}
		}
	}
	return nil
}

func (a *app) appendStepSummary(r *model.Report, options report.Options) error {
	path := a.getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		options.MaxBytes = maxStepSummary
		err = errors.Join(report.Write(file, "markdown", r, options), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w", err)
	}
	return nil
}
