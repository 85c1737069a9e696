package curly

import (
	"cmp"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// maxWildcards bounds the namespaces in which each word of a file is looked up.
const maxWildcards = 256

// Import notes the import of a class or a member, which the file knows by an alias or else by its own name.
func (f *File) Import(r scan.Range, name, alias string) { f.bindImport(&f.names, r, name, alias) }

// ImportFunction is Import where functions have names of their own.
func (f *File) ImportFunction(r scan.Range, name, alias string) {
	f.bindImport(&f.functions, r, name, alias)
}

func (f *File) bindImport(scopes *scan.Scopes, r scan.Range, name, alias string) {
	if name != "" {
		scopes.Declare(cmp.Or(alias, lastPart(name)), f.everywhere()).Path = name
		f.imports = append(f.imports, f.newImport(r, name))
	}
}

// ImportAll notes the import of everything in a namespace or, if static, in a class.
func (f *File) ImportAll(r scan.Range, name string, static bool) {
	if name == "" {
		return
	}
	imported := f.newImport(r, name)
	imported.Spellings = []string{imported.Name, imported.Name + f.Separator + "*"}
	f.imports = append(f.imports, imported)
	if len(f.wildcards) == maxWildcards {
		return
	}
	f.wildcards = append(f.wildcards, name)
	if static {
		f.statics = append(f.statics, name)
	}
	if f.Is(r.From, "global") {
		f.globals = append(f.globals, name)
	}
}

// ImportFile notes the import of a file by its path.
func (f *File) ImportFile(r scan.Range, file string) {
	f.imports = append(f.imports, lang.Import{Span: f.Span(r), Name: file, Content: "import " + file})
}

func (f *File) newImport(r scan.Range, name string) lang.Import {
	written := f.spell(name)
	imported := lang.Import{Span: f.Span(r), Name: written, Content: "import " + written}
	if f.Nested {
		imported.Scope = enclosing(f.NamespaceAt(r.From))
	}
	return imported
}

// spell writes a name with the language's separator.
func (d *Dialect) spell(name string) string { return strings.ReplaceAll(name, ".", d.Separator) }

// enclosing returns a namespace and those around it.
func enclosing(name string) (all []string) {
	for ; name != "" && len(all) < scan.MaxMembers; name = parentOf(name) {
		all = append(all, name)
	}
	return all
}

// Outline reads what a file holds. Its error is a *scan.Error.
func (d *Dialect) Outline(_, source string) (lang.Outline, error) {
	f, err := d.Read(source)
	if err != nil {
		return lang.Outline{}, err
	}
	outline := lang.Outline{Comments: f.comments, Strings: f.Strings(), Imports: append(f.references(), f.imports...)}
	for _, declared := range f.declarations {
		if declared.Kind == lang.Class || declared.Body >= 0 {
			name := f.At(declared.Name)
			outline.Declarations = append(outline.Declarations, lang.Declaration{
				Kind: declared.Kind, Name: name.Text, Span: f.Span(declared.Range), NameSpan: name.Span,
			})
		}
	}
	return outline.Sorted(), nil
}

// references returns the uses of other files that need no import: a full name, and the first use
// of each name that the file neither declares nor imports.
func (f *File) references() (found []lang.Import) {
	guessed, scope := map[string]bool{}, f.visible()
	for i, token := range f.Tokens {
		if token.Kind != scan.Word || f.roles[i] == settled || f.IsDot(i-1) || !f.IsName(i) {
			continue
		}
		name, end, sure := f.referenceAt(i)
		if name == "" || guessed[name] {
			continue
		}
		imported := f.newImport(scan.Range{From: i, To: end}, name)
		if !sure {
			guessed[name], imported.Guess, imported.Scope = true, true, scope
		}
		if first, _, _ := strings.Cut(token.Text, "."); f.Sigils && f.names.Lookup(first, i) != nil {
			imported.Through = new(f.newImport(scan.Range{}, f.names.Lookup(first, i).Path))
		}
		found = append(found, imported)
	}
	return found
}

// referenceAt returns the name of another file's that may start at a token, or "".
func (f *File) referenceAt(i int) (name string, end int, sure bool) {
	word := f.Text(i)
	if f.Sigils {
		name, sure = f.qualified(i)
		return name, i + 1, sure
	}
	name, end = f.Path(i)
	parts := strings.Split(name, ".")
	class := slices.IndexFunc(parts, isCapitalised)
	called := f.Is(f.SkipAngles(end), "(", "{")
	switch {
	case f.names.Lookup(word, i) != nil || f.variables.Lookup(word, i) != nil && len(parts) > 1 && class != 0:
		return "", end, false
	case class < 0 && (!f.Lambdas || !called || len(parts) == 2 || f.functions.Lookup(word, i) != nil):
		return "", end, false
	case f.Nested && len(parts) == 1 && f.isMember(i):
		return "", end, false
	case class >= 0 && !f.Nested:
		name, end = strings.Join(parts[:class+1], "."), i+2*class+1
	}
	return name, end, len(parts) > 2 && slices.Contains(f.Roots, word)
}

// isMember tells a method, property or label of C#'s from a class, which is capitalised as they are.
func (f *File) isMember(i int) bool {
	isMethod := f.Is(f.SkipAngles(i+1), "(") && !f.Is(i-1, "new", ":") && f.roles[i] == code
	return isMethod || f.Is(i+1, "=") || f.variables.Lookup(f.Text(i), i) != nil && f.Kind(i+1) != scan.Word
}

// qualified is referenceAt for PHP, in which a name with its namespace is one token.
func (f *File) qualified(i int) (name string, sure bool) {
	word := f.Text(i)
	if whole, absolute := strings.CutPrefix(word, "."); absolute {
		return whole, strings.Contains(whole, ".") || isCapitalised(whole) && strings.ToUpper(whole) != whole
	}
	first, rest, _ := strings.Cut(word, ".")
	imported := f.names.Lookup(first, i)
	switch {
	case rest != "" && imported != nil:
		return join(imported.Path, rest), true
	case rest != "" && first == "namespace":
		return join(f.NamespaceAt(i), rest), true
	case rest != "":
		return join(f.NamespaceAt(i), word), true
	case imported == nil && isCapitalised(word):
		return word, false
	}
	return "", false
}
