package live

import (
	"context"
	"fmt"
	"sync"

	"adrcheck/internal/engine"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// View is the project at one moment, which later edits leave alone.
type View struct {
	// Tree is the disk with the buffers laid over it.
	Tree    *repo.WorkTree
	Buffers map[string]Buffer
	// Project fails when the configuration is broken.
	Project func() (*engine.Project, error)
	results *engine.Results
}

func newView(
	workspace *engine.Workspace, disk *repo.WorkTree, buffers map[string]Buffer, results *engine.Results,
) *View {
	texts := make(map[string][]byte, len(buffers))
	for path, buffer := range buffers {
		texts[path] = buffer.Text
	}
	tree := disk.Overlay(texts)
	project := sync.OnceValues(func() (*engine.Project, error) { return workspace.Load(tree) })
	return &View{Tree: tree, Buffers: buffers, Project: project, results: results}
}

// Check runs what is in focus, or everything if focus is nil. It starts no test or command.
func (v *View) Check(ctx context.Context, focus *engine.Focus) (report *model.Report, err error) {
	// Text that is half typed is the likeliest to find a bug, which should not cost the editor its server.
	defer func() {
		if cause := recover(); cause != nil {
			report, err = nil, fmt.Errorf("internal error: %v", cause)
		}
	}()
	project, err := v.Project()
	if err != nil {
		return nil, err
	}
	return project.Check(ctx, engine.Request{Focus: focus, NoExec: true, Results: v.results})
}
