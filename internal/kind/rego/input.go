package rego

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"adrcheck/internal/datafile"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
	"adrcheck/model"
)

//go:embed input.schema.json
var inputSchema []byte

// maxInputBytes bounds the text of one check's files, which takes many times its size as Rego's values.
const maxInputBytes = 64 << 20

// Input is what a policy sees.
type Input struct {
	Files []File `json:"files"`
}

// File is one of the check's files. A field that does not apply to it is left out.
type File struct {
	Path string `json:"path"`
	// Data is an array of documents for YAML that has several.
	Data         *any           `json:"data,omitempty"`
	Lines        *[]string      `json:"lines,omitempty"`
	Imports      *[]Import      `json:"imports,omitempty"`
	Declarations *[]Declaration `json:"declarations,omitempty"`

	// root is Data with its positions, and starts holds the offset of each line.
	root   *datafile.Node
	starts []int
	// dataErr and codeErr say why a file lacks the fields that its name promises.
	dataErr, codeErr error
}

// Import is an import as it is written, with the file or folder of the repository that it leads to.
type Import struct {
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	Line int    `json:"line"`
}

// Declaration is a function or a class. Line is that of its name, and StartLine that of its first decorator.
type Declaration struct {
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Owner     string `json:"owner"`
	Line      int    `json:"line"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
}

// ReadInput returns the input of a check's policy, which need not exist yet.
func ReadInput(ctx context.Context, source model.Tree, settings kind.Settings) (input Input, err error) {
	pass := &kind.Pass{Context: ctx, Settings: settings, Tree: kind.NewTree(source)}
	if pass.Files, err = pass.Tree.Choose(pass.List("files"), pass.List("except")); err == nil {
		input, _, err = read(pass)
	}
	return input, err
}

// read returns the input, and an inspection of each of its files with nothing found yet.
func read(pass *kind.Pass) (Input, []kind.Inspection, error) {
	size := 0
	for _, seen := range pass.Inspect(func(*kind.File) kind.Inspection { return kind.Inspection{} }) {
		if size += len(seen.Text); seen.Err != nil {
			return Input{}, nil, fmt.Errorf("cannot read %s: %w; mend it, or list it under except", seen.Path, seen.Err)
		}
	}
	if size > maxInputBytes {
		return Input{}, nil, fmt.Errorf("its files hold more than %d MiB; narrow files", maxInputBytes>>20)
	}
	input := Input{Files: make([]File, len(pass.Files))}
	inspections := pass.Inspect(func(file *kind.File) (seen kind.Inspection) {
		i, _ := slices.BinarySearch(pass.Files, file.Path)
		f := &input.Files[i]
		f.Path = file.Path
		f.readLines(string(file.Text))
		if languages.Of(file.Path) == nil {
			f.readData(file)
		} else if outline, err := file.Outline(); err != nil {
			f.codeErr = err
		} else {
			f.readCode(outline, pass.Tree.Resolver())
			seen.Scanned, seen.Comments = true, outline.Comments
		}
		return seen
	})
	return input, inspections, pass.Context.Err()
}

func (f *File) readLines(text string) {
	if strings.Contains(text, "\x00") {
		return // It is no text.
	}
	lines, start := []string{}, 0
	for line := range strings.Lines(text) {
		lines, f.starts = append(lines, strings.TrimSuffix(line, "\n")), append(f.starts, start)
		start += len(line)
	}
	f.Lines = &lines
}

func (f *File) lineAt(offset int) int { return sort.SearchInts(f.starts, offset+1) }

func (f *File) readData(file *kind.File) {
	documents, err := kind.Data(file)
	if err != nil {
		if !errors.Is(err, datafile.ErrFormat) {
			f.dataErr = err
		}
		return
	}
	if f.root = documents[0]; len(documents) > 1 {
		f.root = &datafile.Node{Kind: datafile.List, Children: documents}
	}
	f.Data = new(f.root.Value())
}

func (f *File) readCode(outline lang.Outline, resolver lang.Resolver) {
	imports, declarations := []Import{}, []Declaration{}
	statements := map[scan.Span]string{}
	for _, imported := range outline.Imports {
		target := resolver.Resolve(f.Path, imported)
		if target.Origin != lang.Local {
			target.Path = ""
		}
		// A member of a module is listed only if it is a file of its own.
		isMember := imported.Through != nil && (target.Path == "" || target.Path == statements[imported.Through.Span])
		if target.Origin != lang.Self && !isMember && (!imported.Guess || target.Path != "") {
			imports = append(imports, Import{imported.Name, target.Path, f.lineAt(imported.Start)})
		}
		if imported.Through == nil {
			statements[imported.Span] = target.Path
		}
	}
	for _, d := range outline.Declarations {
		declarations = append(declarations, Declaration{
			Kind: string(d.Kind), Name: d.Name, Owner: d.Owner,
			Line: f.lineAt(d.NameSpan.Start), StartLine: f.lineAt(d.Start), EndLine: f.lineAt(d.End - 1),
		})
	}
	f.Imports, f.Declarations = &imports, &declarations
}
