package lsp

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"

	"adrcheck/internal/lang/languages"
	"adrcheck/internal/textfile"
	"adrcheck/parse"
)

const (
	// maxCompletions are offered at once. The editor asks again as more is typed.
	maxCompletions = 200
	// minSearched is the shortest text that is looked for among the tests of every file.
	minSearched = 3
	// lookBack is how many bytes before the cursor "Pinned by" may stand.
	lookBack = 1000
)

// slot is a reference that is being typed.
type slot struct {
	typed string
	// from and to are the offsets of what a completion replaces, and before and after go around it.
	from, to      int
	before, after string
}

// slotAt reports false if the cursor does not follow "Pinned by" and any references before this one.
func slotAt(content string, cursor int, format parse.Format) (slot, bool) {
	head := content[max(cursor-lookBack, 0):cursor]
	inComment := regexp.MustCompile(`adrcheck:\s*pinned-by[ \t]+(?:[^\s,]+,[ \t]*)*([^\s,]*)$`)
	if match := inComment.FindStringSubmatch(head); match != nil {
		return slot{typed: match[1], from: cursor - len(match[1]), to: cursor}, true
	}
	const earlier = "(?:`+[^`\n]+`+(?:,\\s+|,?\\s+and\\s+))*"
	const inCodeOrBare = "(?:(`+)([^`\n]*)|([^`\\s]*))$"
	match := regexp.MustCompile(`(?i:pinned\s+by)\s+` + earlier + inCodeOrBare).FindStringSubmatch(head)
	if match == nil {
		return slot{}, false
	}
	ticks, typed := match[1], match[2]+match[3]
	s := slot{typed: typed, from: cursor - len(typed), to: cursor}
	if ticks == "" {
		code, _ := format.Code("x")
		s.before, s.after, _ = strings.Cut(code, "x")
	} else if rest := regexp.MustCompile("^[^`\\s]*`").FindString(content[cursor:]); rest != "" {
		s.to += len(rest) - 1
	} else {
		s.after = ticks
	}
	return s, true
}

// Completion offers check ids, test files and tests after "Pinned by".
func (s *server) Completion(
	ctx context.Context, params *protocol.CompletionParams,
) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	path, inside := s.files.path(params.TextDocument.URI)
	if !inside {
		return list, nil
	}
	t := s.textOf(viewOf(ctx), path)
	slot, found := slotAt(t.content, t.offset(params.Position), parse.FormatOf(path))
	if !found {
		return list, nil
	}
	r := s.recordAt(ctx, params.TextDocument.URI)
	if r == nil {
		return list, nil
	}
	list.IsIncomplete = true
	for _, ref := range r.references(ctx, slot.typed) {
		list.Items = append(list.Items, protocol.CompletionItem{
			Label: ref.name, Kind: ref.kind, Detail: protocol.NewOptional(ref.detail),
			SortText: protocol.NewOptional(fmt.Sprintf("%03d", len(list.Items))),
			TextEdit: &protocol.TextEdit{Range: t.between(slot.from, slot.to), NewText: slot.before + ref.name + slot.after},
		})
	}
	return list, nil
}

// reference is something that a pin can name.
type reference struct {
	name, detail string
	kind         protocol.CompletionItemKind
}

// references returns those that hold the typed text: checks, then test files, then tests.
func (r *record) references(ctx context.Context, typed string) (found []reference) {
	offer := func(name, detail string, kind protocol.CompletionItemKind, matched, wanted string) {
		fits := strings.Contains(strings.ToLower(matched), strings.ToLower(wanted)) && !strings.ContainsAny(name, "`\r\n")
		if fits && len(found) < maxCompletions {
			found = append(found, reference{strings.ToValidUTF8(name, "\uFFFD"), detail, kind})
		}
	}
	for _, check := range r.project.Config.Checks {
		offer(check.ID, string(check.Kind)+" check", protocol.CompletionItemKindReference, check.ID, typed)
	}
	file, name, inFile := strings.Cut(typed, "::")
	var sources []string
	for _, path := range r.view.Tree.Files() {
		if parse.IsTestFile(path) {
			offer(path, "test file", protocol.CompletionItemKindFile, path, typed)
		} else if !languages.HasInlineTests(path) {
			continue
		}
		if inFile && strings.HasSuffix("/"+path, "/"+file) || !inFile && len(typed) >= minSearched {
			sources = append(sources, path)
		}
	}
	if !inFile {
		name = typed
	}
	for _, path := range sources {
		if len(found) == maxCompletions || ctx.Err() != nil {
			break
		}
		for _, test := range r.testsIn(path, name, inFile) {
			offer(path+"::"+test, "test", protocol.CompletionItemKindFunction, test, name)
		}
	}
	return found
}

// testsIn returns the names of a file's tests. Unless always is set, a file that lacks the word is not scanned.
func (r *record) testsIn(path, word string, always bool) []string {
	data, _ := r.view.Tree.ReadFile(path) // one that cannot be read or scanned offers nothing
	source := string(textfile.UTF8(data))
	if !always && !strings.Contains(source, word) {
		return nil
	}
	file, _ := languages.Tests(path, source)
	return file.Names()
}
