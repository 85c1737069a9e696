package curly

import (
	"slices"
	"strings"

	"adrcheck/internal/lang/scan"
)

// finder looks for the calls that a query watches.
type finder struct {
	*File
	watch *scan.Watch
	found scan.File
	// endings maps "Class.member" to the watched call that ends so.
	endings map[string]string
}

// Scan answers a query for one file. Its error is a *scan.Error.
func (d *Dialect) Scan(_, source string, query scan.Query) (scan.File, error) {
	f, err := d.Read(source)
	if err != nil {
		return scan.File{}, err
	}
	s := &finder{File: f, watch: scan.NewWatch(query, scan.Dotted(query.Module)), endings: map[string]string{}}
	s.found.Comments = f.comments
	for _, namespace := range f.visible() {
		s.watch.ImportAll(namespace)
	}
	for _, call := range query.Calls {
		if name := join(scan.Dotted(query.Module), scan.Dotted(call)); d.Nested && strings.Count(name, ".") > 1 {
			s.endings[join(lastPart(parentOf(name)), lastPart(name))] = call
		}
	}
	for i := 0; i < len(f.Tokens) && !s.found.Full(); i++ {
		if f.Tokens[i].Kind == scan.Word && f.roles[i] == code {
			s.visit(i)
		}
	}
	return s.found, s.found.Err()
}

// visible returns the namespaces whose names the file uses without an import of their own.
func (f *File) visible() (all []string) {
	for _, namespace := range f.namespaces[:min(len(f.namespaces), scan.MaxMembers)] {
		for name := namespace.name; name != ""; name = parentOf(name) {
			if all = append(all, name); !f.Nested {
				break
			}
		}
	}
	return slices.Concat(all, f.wildcards, f.Defaults)
}

func (s *finder) visit(i int) {
	if s.followsDot(i) {
		if call := s.watch.Method(s.Text(i)); call != "" {
			s.use(i, i, call, s.Properties)
		}
		return
	}
	if s.Is(i-1, "::") {
		s.reference(i)
		return
	}
	isOwn := s.Is(i, "this", "static") && (s.Sigils || !s.Is(i+1, "("))
	if !s.IsName(i) && !isOwn {
		return
	}
	name, last := s.start(i)
	for range scan.MaxMembers {
		if call := s.match(name); call != "" && s.use(i, last, call, s.reads(name)) {
			return
		}
		dot := s.afterName(last)
		if s.Is(dot, "!", "!!") {
			dot++
		}
		member := s.SkipAngles(dot + 1)
		if !s.IsDot(dot) && !s.Is(dot, "::") || s.Kind(member) != scan.Word {
			return
		}
		if last = member; !s.Is(dot, "::") || !s.Is(member, "new") {
			name = name.Dot(s.Text(member))
		}
	}
}

// followsDot reports whether a word is a member of what stands before it.
func (s *finder) followsDot(i int) bool {
	before := s.beforeAngles(i - 1)
	hasOwner := s.At(before-1).Operand && !s.At(before).Newline && !s.Keywords[s.Text(before-1)] ||
		s.Is(before-1, "this", "super", ">")
	return s.IsDot(before) || s.Is(before, "::") && hasOwner
}

// reference reads Kotlin's ::name.
func (s *finder) reference(i int) {
	if call := s.match(s.function(i)); call != "" {
		s.use(i, i, call, false)
	}
}

// start returns what the first word of an expression stands for, and the last token of that.
func (s *finder) start(i int) (name scan.Name, last int) {
	word := s.Text(i)
	switch {
	case s.Is(i, "this", "$this") || s.Sigils && s.Is(i, "self", "static"):
		return s.own(i)
	case s.Is(i-1, "new"):
		name = s.class(word, i)
		name.Loose = true
		return name, i
	case s.arguments(i) >= 0:
		return s.function(i), i
	}
	if variable := s.variables.Lookup(word, i); variable != nil || s.Sigils && word[0] == '$' {
		return s.typed(word, variable, i), i
	}
	return s.class(word, i), i
}

// own is start for the word by which a class names itself.
func (s *finder) own(i int) (name scan.Name, last int) {
	name = scan.Name{Written: s.Text(i)}
	class := s.classAround(i)
	if class == nil {
		return name, i
	}
	if member := s.Text(i + 2); s.IsDot(i+1) && s.Kind(i+2) == scan.Word && s.arguments(i+2) < 0 {
		key := member
		if s.Sigils {
			key, member = "$"+strings.TrimPrefix(key, "$"), name.Written+"."+member
		}
		if field := s.variables.Lookup(key, class.Body+1); field != nil {
			return s.typed(member, field, i), i + 2
		}
	}
	// this.stop() is stop().
	name.Resolved, name.Loose = class.path, !s.Sigils
	return name, i
}

// typed names a variable by its class, so that a method is known by that class.
func (s *finder) typed(word string, variable *scan.Binding, at int) scan.Name {
	name := scan.Name{Written: word}
	if variable != nil && variable.Path != "" {
		name.Resolved = s.class(variable.Path, at).Resolved
	}
	return name
}

func (s *finder) function(i int) scan.Name {
	if binding := s.functions.Lookup(s.Text(i), i); binding != nil {
		return scan.Name{Written: s.Text(i), Resolved: binding.Path}
	}
	if word := s.Text(i); s.Sigils && !strings.Contains(word, ".") {
		return s.watch.Undeclared(word)
	}
	return s.class(s.Text(i), i)
}

// class resolves a name through the file's imports. One that starts with a dot is whole already.
func (s *finder) class(written string, at int) scan.Name {
	if whole, absolute := strings.CutPrefix(written, "."); absolute {
		return scan.Name{Written: whole, Resolved: whole}
	}
	first, _, _ := strings.Cut(written, ".")
	name := s.watch.Name(&s.names, first, at)
	return scan.Name{Written: written, Resolved: name.Resolved + written[len(first):]}
}

func (s *finder) match(name scan.Name) string {
	if call := s.watch.Match(name); call != "" {
		return call
	}
	// Another file may import the namespace for this one, so a class that is not known is taken at its word.
	return s.endings[name.Resolved]
}

// reads reports whether a name that is not called is a field or property, such as System.out.
func (s *finder) reads(name scan.Name) bool {
	member := lastPart(name.Resolved)
	isClass := isCapitalised(member) && !strings.Contains(name.Written, ".") && !s.importsAllOf(parentOf(name.Resolved))
	return !s.Sigils && !isClass && isCapitalised(lastPart(parentOf(name.Resolved))) && member == lastPart(name.Written)
}

// importsAllOf reports whether the file imports the members of a class, and not those of a namespace.
func (f *File) importsAllOf(class string) bool { return slices.Contains(f.statics, class) }

// afterName returns the index after a name and its type arguments.
func (s *finder) afterName(i int) int {
	if after := s.SkipAngles(i + 1); s.Is(after, "(", "{", ".", "::") {
		return after
	}
	return i + 1
}

// arguments returns the bracket that calls the name at a token, or -1.
func (s *finder) arguments(name int) int {
	open := s.afterName(name)
	sameLine := !s.Lambdas || !s.At(open).Newline
	if sameLine && (s.Is(open, "(") || s.Lambdas && s.Is(open, "{")) {
		return open
	}
	return -1
}

// use records what the name from first to last does with a watched call, and reports whether it did anything.
func (s *finder) use(first, last int, call string, readable bool) bool {
	whole, open := scan.Range{From: first, To: last + 1}, s.arguments(last)
	created := s.Is(first-1, "new")
	if after := s.afterName(last); created && s.Is(after, "{") {
		open = after
	}
	switch {
	case s.Is(last-1, "::") && !s.IsDot(last-1), s.Is(open, "(") && s.Is(open+1, "...") && s.Is(open+2, ")"):
		s.found.Add(s.Site(whole, scan.Escaped, call))
	case open >= 0:
		s.call(first, open, call)
	case s.Sigils && (created || first == last && s.Is(first, "exit", "die")):
		s.found.Add(s.Site(whole, scan.Called, call))
	case readable && !created && !s.isType(first, last):
		site := s.Site(whole, scan.Called, call)
		site.Option.State = scan.Hidden
		s.found.Add(site)
	default:
		return s.inferred(first, last, call)
	}
	return true
}

// isType reports whether a name stands where only a type can.
func (s *finder) isType(first, last int) bool {
	declares := !s.Lambdas && s.Kind(last+1) == scan.Word && s.roles[last+1] == settled
	isArgument := s.SkipAngles(first-1) != first-1 || s.beforeAngles(last+1) != last+1
	return declares || isArgument || s.Is(first-1, "is", "as", "instanceof") || s.Is(first-2, "typeof", "nameof")
}

// inferred records the constructor in C#'s "Client client = new(…)".
func (s *finder) inferred(first, last int, call string) bool {
	variable := s.SkipAngles(last + 1)
	if s.Is(variable, "?") {
		variable++
	}
	equals := variable + 1
	if s.Is(equals, "{") {
		equals = s.Skip(equals)
	}
	creates := s.IsName(variable) && s.Is(equals, "=") && s.Is(equals+1, "new") && s.Is(equals+2, "(")
	if creates && !s.followsDot(first) {
		s.call(equals+1, equals+2, call)
		return true
	}
	return false
}

func (s *finder) call(first, open int, call string) {
	site := s.Site(scan.Range{From: first, To: s.Skip(open)}, scan.Called, call)
	if s.Is(open, "{") {
		// An edit within a block does not make the call a new one.
		site.Content = s.Content(scan.Range{From: first, To: open})
	}
	if s.watch.Option != "" {
		site.Option = s.option(first, open)
	}
	s.found.Add(site)
}
