package lsp

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/model"
)

// maxDefinitions bounds the places of a reference that is a glob or a folder.
const maxDefinitions = 100

// Definition leads from a citation to what it names, and from a claim to its pins.
func (s *server) Definition(
	ctx context.Context, params *protocol.DefinitionParams,
) (protocol.DefinitionResult, error) {
	places := protocol.LocationSlice{}
	r := s.recordAt(ctx, params.TextDocument.URI)
	if r == nil {
		return places, nil
	}
	var targets []model.Target
	if citation := r.citationAt(params.Position); citation != nil {
		targets = append(targets, citation.Target)
	} else if claim, _ := r.claimAt(params.Position); claim != nil {
		for _, pin := range claim.Pins {
			targets = append(targets, pin.Target)
		}
	}
	for _, target := range targets {
		for _, name := range target.Resolved[:min(len(target.Resolved), maxDefinitions)] {
			places = append(places, s.locate(r, target.Kind, name))
		}
	}
	return places, nil
}

// locate returns the place of an entry of model.Target.Resolved.
func (s *server) locate(r *record, kind model.RefKind, resolved string) protocol.Location {
	if check := r.project.Config.Check(resolved); kind == model.RefCheck && check != nil {
		path := r.project.Config.Path
		span := model.Span{Line: check.Line, Column: check.Column}
		return protocol.Location{URI: s.files.address(path), Range: s.textOf(r.view, path).span(span)}
	}
	path, name, _ := strings.Cut(resolved, "::")
	source := s.textOf(r.view, path)
	at := declarationOf(name, path, source.content)
	return protocol.Location{URI: s.files.address(path), Range: source.between(at, at)}
}

// declarationOf returns the offset of a test or a task in its file, or 0.
func declarationOf(name, path, source string) int {
	if name == "" {
		return 0
	}
	file, _ := languages.Tests(path, source) // without its tests, the name is looked for as text
	_, title, nested := strings.Cut(name, " > ")
	for nested {
		name = title
		_, title, nested = strings.Cut(name, " > ")
	}
	for _, wanted := range []string{name, lang.LastPart(name)} {
		if i := slices.IndexFunc(file.Tests, func(t lang.Test) bool { return t.Name == wanted }); i >= 0 {
			return min(file.Tests[i].Start, len(source))
		}
	}
	// A task is a key or a target, which opens its line.
	key := regexp.MustCompile(`(?m)^[ \t"']*` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `["' ]*:`)
	if place := key.FindStringIndex(source); place != nil {
		return place[0]
	}
	return max(strings.Index(source, name), strings.Index(source, lang.LastPart(name)), 0)
}
