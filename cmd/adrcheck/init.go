package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"adrcheck/internal/baseline"
	"adrcheck/internal/ci"
	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/internal/engine"
	"adrcheck/internal/scaffold"
)

// newFile is a file that init writes unless it exists.
type newFile struct {
	path, about string
	content     []byte
}

func (a *app) initCommand() *cobra.Command {
	var forge, source string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a configuration and a baseline, so that only new problems fail",
		Long:  "Write a configuration and a baseline, so that only new problems fail, and with --ci a pipeline.\nA file that exists is left as it is.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				pipeline, err := pipelineFile(project, forge, source)
				if err != nil {
					return err
				}
				return a.init(cmd.Context(), project, pipeline)
			})
		},
	}
	cmd.Flags().StringVar(&forge, "ci", "", "also write a pipeline for `SERVICE`: github or gitlab")
	cmd.Flags().StringVar(&source, "source", "", "the `GIT-URL[@REF]` that the pipeline builds adrcheck from")
	complete(cmd, "ci", []string{string(ci.GitHub), string(ci.GitLab)})
	return cmd
}

func pipelineFile(project *engine.Project, forge, source string) (*newFile, error) {
	switch {
	case forge == "" && source == "":
		return nil, nil
	case forge == "":
		return nil, errors.New("--source is for the pipeline, so it needs --ci github or --ci gitlab")
	case source == "":
		return nil, errors.New("--ci needs --source GIT-URL[@REF], the repository that the pipeline builds adrcheck from")
	}
	file, content, err := ci.Pipeline(forge, source, func(path string) []byte {
		if !project.Tree.Exists(path) {
			return nil
		}
		existing, _ := project.Tree.ReadFile(path) // an unreadable pipeline gets a job that fits any
		return append([]byte{}, existing...)
	})
	return &newFile{path: file, about: "runs on every change under review", content: content}, err
}

// init works everything out before it writes, so that a fault leaves nothing half set up.
func (a *app) init(ctx context.Context, project *engine.Project, pipeline *newFile) error {
	facts, err := project.Read(ctx, engine.Request{})
	if err != nil {
		return err
	}
	records := slices.Sorted(maps.Keys(facts.Content))
	for _, problem := range facts.Unreadable {
		records = append(records, problem.Path)
	}
	files := []newFile{{path: project.Config.Path, about: "for " + count(len(records), "record", "records")}}
	if project.Config.Path == "" {
		files[0].path, files[0].content = config.FileName, scaffold.Config(project.Tree, records)
	}
	update, err := project.UpdateBaseline(ctx, a.startsNothing(), false)
	if err != nil {
		return err
	}
	files = append(files, newFile{path: baseline.FileName, about: count(update.Entries, "old finding", "old findings") + ", now excused", content: update.Content})
	if pipeline != nil {
		if prefix := project.Tree.Prefix; prefix != "." {
			return fmt.Errorf("a pipeline belongs at the top of the repository, and the root is %s; add `adrcheck -C %[1]s` to your own", prefix)
		}
		files = append(files, *pipeline)
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}

	var lines []string
	for _, place := range discover.Places(records) {
		lines = append(lines, fmt.Sprintf("found %s in %s", count(place.Records, "record", "records"), place.Path))
	}
	for _, file := range files {
		if file.content == nil || project.Tree.Exists(file.path) {
			lines = append(lines, fmt.Sprintf("kept %s, which exists", file.path))
			if pipeline != nil && file.path == pipeline.path && !holdsPipeline(project, file.path) {
				lines = append(lines, "add this to it:", "", string(file.content))
			}
			continue
		}
		if err := project.Tree.WriteFile(file.path, file.content); err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf("wrote %s: %s", file.path, file.about))
	}
	a.warnOfGaps(update)
	return a.print(append(lines, "Commit these. `adrcheck` now fails only on what is new.",
		"Next, `adrcheck suggest` finds a check for the old claims, and shows those that are false.")...)
}

func holdsPipeline(project *engine.Project, file string) bool {
	content, _ := project.Tree.ReadFile(file) // an unreadable file is shown the job too
	return strings.Contains(string(content), "adrcheck")
}
