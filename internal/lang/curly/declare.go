package curly

import (
	"slices"
	"sort"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// Declaration is a class or a function, by its tokens.
type Declaration struct {
	Kind lang.DeclarationKind
	// Range starts at its first annotation or modifier.
	scan.Range
	// Name is the token of its name. Body is its brace or the mark before its expression, or -1.
	Name, Body int
	// path is its name with its namespace and classes.
	path string
}

// Namespace notes that the code from a token on lies in a namespace.
func (f *File) Namespace(name string, from int) {
	f.namespaces = append(f.namespaces, namespace{name, from})
}

// NamespaceBlock notes the namespace whose brace is at a token, within the one around it.
func (f *File) NamespaceBlock(name string, brace int) {
	outer := f.NamespaceAt(brace)
	if len(f.namespaces) > scan.MaxNesting || len(outer) > scan.MaxPathBytes {
		return
	}
	f.Namespace(join(outer, name), brace)
	f.Namespace(outer, f.Skip(brace))
	sort.SliceStable(f.namespaces, func(a, b int) bool { return f.namespaces[a].from < f.namespaces[b].from })
}

// NamespaceAt returns the namespace in which a token lies.
func (f *File) NamespaceAt(i int) string {
	after := sort.Search(len(f.namespaces), func(n int) bool { return f.namespaces[n].from > i })
	if after == 0 {
		return ""
	}
	return f.namespaces[after-1].name
}

// Add records a declaration, and binds its name.
func (f *File) Add(d Declaration) {
	name, scope := f.Text(d.Name), f.Inside(f.At(d.Name).Parent)
	owner := f.ClassOf(d.Name)
	d.path = join(f.NamespaceAt(d.Name), name)
	if owner != nil {
		scope = f.Inside(owner.Body)
	}
	if owner != nil && len(owner.path) < scan.MaxPathBytes {
		d.path = join(owner.path, name)
	}
	f.Settle(scan.Range{From: d.Name, To: d.Name + 1})
	f.Export(d.Name)
	switch {
	case d.Kind == lang.Class:
		f.names.Declare(name, scope).Path = d.path
		if f.Is(d.Body, "{") {
			f.classes[d.Body] = len(f.declarations)
		}
	case owner == nil || !f.Sigils && name != f.Text(owner.Name):
		f.functions.Declare(name, scope).Path = d.path
	}
	f.declarations = append(f.declarations, d)
}

// Export notes that other files can import the name at a token, if it stands directly in a namespace.
func (f *File) Export(name int) {
	if f.Kind(name) != scan.Word {
		return
	}
	parent := f.At(name).Parent
	opensNamespace := func(n namespace) bool { return n.from == parent }
	if parent < 0 || f.At(parent).Parent < 0 && f.Sigils && f.ClassOf(name) == nil ||
		f.Nested && f.ClassOf(name) == nil && slices.ContainsFunc(f.namespaces, opensNamespace) {
		f.exports = append(f.exports, join(f.NamespaceAt(name), f.Text(name)))
	}
}

// Companion makes what a brace holds members of the class around it.
func (f *File) Companion(brace int) {
	if at, found := f.classes[f.At(brace).Parent]; found {
		f.classes[brace] = at
	}
}

// ClassOf returns the class in whose body a token lies directly, or nil.
func (f *File) ClassOf(i int) *Declaration {
	if at, found := f.classes[f.At(i).Parent]; found {
		return &f.declarations[at]
	}
	return nil
}

// classAround returns the innermost class around a token, or nil.
func (f *File) classAround(i int) *Declaration {
	for ; i >= 0; i = f.At(i).Parent {
		if class := f.ClassOf(i); class != nil {
			return class
		}
	}
	return nil
}

// maxHeadingTokens bounds the look ahead for the body of a declaration, without what is in brackets.
const maxHeadingTokens = 1024

// Finish adds a declaration whose heading goes on at a token, and ends in a body or a semicolon.
// It returns the declaration's Body.
func (f *File) Finish(d Declaration, from int) int {
	limit := f.LineEnds[min(from, len(f.Tokens))]
	mark := from
	for steps := 0; mark < limit && !f.Is(mark, "{", "=>"); steps++ {
		if mark = f.Skip(mark); steps > maxHeadingTokens {
			return -1
		}
	}
	d.Body, d.To = -1, limit
	if f.Is(limit, ";") {
		d.To++
	}
	if f.Is(mark, "{", "=>") {
		d.Body = mark
	}
	if f.Is(mark, "{") {
		d.To = f.Skip(mark)
	}
	f.Add(d)
	return d.Body
}

// Method reads a function or constructor that has no keyword, as in Java and C#.
func (f *File) Method(start, head int) {
	head = f.SkipModifiers(f.SkipAngles(head))
	if f.Is(head, "~") {
		head++
	}
	name := f.SkipType(head)
	if class := f.ClassOf(head); class != nil && f.Is(head, f.Text(class.Name)) && f.Is(head+1, "(", "{") {
		name = head
	} else if name == head || f.Is(head, "(") && !f.isTuple(head) {
		return
	}
	// A member of an interface may be implemented under its full name.
	for parts := 0; parts < scan.MaxMembers && f.IsName(name) && f.Is(f.SkipAngles(name+1), "."); parts++ {
		name = f.SkipAngles(name+1) + 1
	}
	open := f.SkipAngles(name + 1)
	switch {
	// Only a constructor goes on with a colon; "is { } x ? f(x) : y" is no declaration.
	case !f.IsName(name), name != head && f.Is(f.Skip(open), ":"):
	case name == head && f.Is(open, "{"):
		f.Finish(Declaration{Kind: lang.Function, Range: scan.Range{From: start}, Name: name}, open)
	case f.Is(open, "(") && f.Is(f.Skip(open), "{", ";", "=>", ":", "throws", "default", "where", "["):
		f.Mention(scan.Range{From: head, To: name})
		f.Finish(Declaration{Kind: lang.Function, Range: scan.Range{From: start}, Name: name}, f.Skip(open))
	}
}

// isTuple tells a tuple's type from a cast.
func (f *File) isTuple(open int) bool { return len(f.Split(f.Inside(open))) > 1 }

// Enum settles the names of the constants at the start of an enum's body, which look like calls.
func (f *File) Enum(body int) {
	if !f.Is(body, "{") {
		return
	}
	constants := f.Inside(body)
	constants.To = f.Find(constants, ";")
	for _, constant := range f.Split(constants) {
		name := f.SkipModifiers(constant.From)
		f.Settle(scan.Range{From: name, To: name + 1})
	}
}

// Bind declares the variable at a token. Its type is a name as written, or "" if it is not known.
func (f *File) Bind(i int, typeName string) *scan.Binding {
	return f.BindIn(f.scopeOf(i), i, typeName)
}

// BindIn is Bind with a scope of the caller's choice.
func (f *File) BindIn(scope scan.Range, i int, typeName string) *scan.Binding {
	binding := f.variables.Declare(f.Text(i), scope)
	if typeName != "" {
		binding.Path = typeName
	}
	f.Settle(scan.Range{From: i, To: i + 1})
	return binding
}

// scopeOf returns the block of a variable. One in parentheses is seen in the body that follows them.
func (f *File) scopeOf(i int) scan.Range {
	parent := f.At(i).Parent
	if class := f.ClassOf(i); class != nil {
		return f.Inside(class.Body)
	}
	if !f.Is(parent, "(") {
		return f.Inside(parent)
	}
	after := f.Skip(parent)
	end := f.LineEnds[after]
	for j, steps := after, 0; j < end && steps < maxTypeTokens; j, steps = f.Skip(j), steps+1 {
		if f.Is(j, "{") {
			return scan.Range{From: parent, To: f.Skip(j)}
		}
	}
	return scan.Range{From: parent, To: end}
}

// Initial returns the value after the = at a token.
func (f *File) Initial(equals int) scan.Range {
	if !f.Is(equals, "=") {
		return scan.Range{}
	}
	return scan.Range{From: equals + 1, To: f.LineEnds[equals+1]}
}

// Created returns the class of which a value is a new object, or "".
func (f *File) Created(value scan.Range) string {
	start := value.From
	if f.Is(start, "new") {
		start++
	} else if !f.Lambdas {
		return ""
	}
	name, end := f.Path(start)
	if end = f.SkipAngles(end); !f.Is(end, "(", "{") || f.IsDot(f.Skip(end)) || !isCapitalised(lastPart(name)) {
		return ""
	}
	return name
}

// TypedVariable is the Variable of a dialect that puts the type before the name.
func TypedVariable(f *File, i int) {
	if !f.IsName(i) || !f.Is(i+1, "=", ";", ",", ")", ":", "in", "{", "=>", "&&") {
		return
	}
	typeName, found := f.TypeBefore(i)
	if !found {
		return
	}
	value := f.Initial(i + 1)
	if typeName == "var" {
		typeName = f.Created(value)
	}
	if binding := f.Bind(i, typeName); f.Is(i-2, "final", "const", "readonly") || f.Is(i-3, "final", "readonly") {
		binding.Value = value
	}
}
