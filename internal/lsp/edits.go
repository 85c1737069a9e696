package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"adrcheck/internal/fix"
	"adrcheck/internal/live"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// mendActions rewrites a dead citation to follow a rename that git saw, or else to the nearest name.
func (s *server) mendActions(ctx context.Context, r *record, lines protocol.Range) (actions []action) {
	dead := slices.DeleteFunc(slices.Clone(r.facts.Records[0].Citations), func(c model.Citation) bool {
		return c.Exists || !c.Present && len(c.Claims) == 0 || !onLines(c.Span, lines)
	})
	if len(dead) == 0 {
		return nil
	}
	renamed, err := r.project.FollowRenames(ctx, r.facts)
	if err != nil && ctx.Err() == nil {
		s.log(protocol.MessageTypeWarning, "cannot look for renamed files: "+err.Error())
	}
	before := r.facts.Content[r.path]
	for _, c := range dead {
		title := "Follow the rename to %s"
		edits := slices.DeleteFunc(slices.Clone(renamed), func(e fix.Edit) bool {
			return e.Offset < c.Offset || e.EndOffset > c.EndOffset
		})
		if len(edits) == 0 {
			title, edits = "Change to %s, the nearest name", fix.ToNearest(r.path, before, c)
		}
		if after, err := fix.Apply(before, edits); err == nil && len(edits) > 0 {
			change := repo.Change{Path: r.path, Before: before, After: after}
			actions = append(actions, action{fmt.Sprintf(title, edits[0].New), []repo.Change{change}})
		}
	}
	return actions
}

// workspaceEdit returns nil for changes that this editor cannot make.
func (s *server) workspaceEdit(view *live.View, changes []repo.Change) *protocol.WorkspaceEdit {
	edit := &protocol.WorkspaceEdit{}
	for _, change := range changes {
		address := s.files.address(change.Path)
		buffer, open := view.Buffers[change.Path]
		after := string(change.After)
		if !open {
			after, _ = textfile.Decode(change.After) // it was planned as text
		}
		textEdit := s.textOf(view, change.Path).editTo(after)
		if !view.Tree.Exists(change.Path) {
			if !s.editor.createsFiles {
				return nil
			}
			edit.DocumentChanges = append(edit.DocumentChanges, &protocol.CreateFile{Kind: "create", URI: address})
		}
		if !s.editor.versionsEdits {
			if edit.Changes == nil {
				edit.Changes = map[uri.URI][]protocol.TextEdit{}
			}
			edit.Changes[address] = []protocol.TextEdit{textEdit}
			continue
		}
		document := protocol.OptionalVersionedTextDocumentIdentifier{}
		if document.URI = address; open {
			document.Version = &buffer.Version
		}
		edit.DocumentChanges = append(edit.DocumentChanges, &protocol.TextDocumentEdit{
			TextDocument: document, Edits: []protocol.TextDocumentEditElement{&textEdit},
		})
	}
	return edit
}
