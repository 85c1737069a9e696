package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"adrcheck/internal/live"
)

// editor is what the client said that it can do.
type editor struct {
	encoding protocol.PositionEncodingKind
	// versionsEdits is true if an edit may name the version that it is for, and createsFiles if it may add a file.
	versionsEdits, createsFiles bool
}

func editorOf(can protocol.ClientCapabilities) editor {
	e := editor{encoding: protocol.PositionEncodingKindUTF16}
	if can.General != nil {
		known := []protocol.PositionEncodingKind{
			protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32,
		}
		for _, offered := range slices.Backward(can.General.PositionEncodings) {
			if slices.Contains(known, offered) {
				e.encoding = offered
			}
		}
	}
	if can.Workspace != nil && can.Workspace.WorkspaceEdit != nil {
		edits := can.Workspace.WorkspaceEdit
		e.createsFiles = slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindCreate)
		e.versionsEdits = e.createsFiles || edits.DocumentChanges != nil && *edits.DocumentChanges
	}
	return e
}

func folderOf(params *protocol.InitializeParams) string {
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 && folders[0].URI.IsFile() {
		return folders[0].URI.FsPath()
	}
	if root := params.RootURI; root != nil && root.IsFile() { //nolint:staticcheck // a client may send nothing else
		return root.FsPath()
	}
	return ""
}

// Initialize opens the workspace. A fault in the project is no reason to refuse: the first run reports it.
func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	folder := folderOf(params)
	workspace, err := s.opts.Workspace(folder)
	if err != nil {
		return nil, err
	}
	s.editor, s.files = editorOf(params.Capabilities), newFiles(workspace.Root.Dir, folder)
	s.session, err = live.Start(s.ctx, workspace, live.Options{
		Exec: s.opts.Exec, Pause: s.opts.Pause, Poll: s.opts.Poll, Publish: s.publish,
		Warn: func(message string) { s.log(protocol.MessageTypeWarning, message) },
	})
	if err != nil {
		return nil, err
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "adrcheck", Version: protocol.NewOptional(s.opts.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.editor.encoding,
			// With whole texts, a change that was lost is made good by the next.
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			HoverProvider:      protocol.Boolean(true),
			DefinitionProvider: protocol.Boolean(true),
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"`", ":"}},
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix},
			},
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	if !s.shutDown {
		s.exit(ErrNoShutdown)
	}
	s.exit(nil)
	return nil
}
