// Package scan holds what the scanners of all languages share: the question that they are asked,
// the facts that they answer with, tokens, scopes, and the matching of names.
//
// A scanner reports facts and judges nothing. Its source is UTF-8 with LF line ends.
package scan

import "fmt"

// Limits on one file. Past one, the file is reported as not followed.
const (
	MaxTokens  = 2_000_000
	MaxNesting = 1_000
	MaxSites   = 10_000
)

// Query says what to look for: Calls, of Module if it is given.
type Query struct {
	Module string
	Calls  []string
	// Option is the option to read at each call, or "".
	Option string
}

// Span is a range of bytes, with End exclusive.
type Span struct{ Start, End int }

// File is what a scanner found in one file.
type File struct {
	Sites    []Site
	Comments []Span
}

// Use is the way in which a site uses a watched name.
type Use uint8

// The uses.
const (
	Called Use = iota
	// Escaped means that the function is passed on or stored, so its calls cannot be seen.
	Escaped
	// ModuleEscaped means the same of the whole module that holds the function.
	ModuleEscaped
)

// Site is one use of a watched name.
type Site struct {
	Span
	Use Use
	// Name is the call or module as the query spells it.
	Name string
	// Content is the site's canonical text; see Tokens.Content.
	Content string
	Option  Option
}

// State says whether a call has the option.
type State uint8

// The states of an option.
const (
	Missing State = iota
	// Misplaced means that the option stands in an argument that the function does not read.
	Misplaced
	// Hidden means that the options are not written out at the call.
	Hidden
	Set
)

// Option is what a call says of the option that the query names.
type Option struct {
	State State
	// Key and Value are the option's name and value when it is Set.
	Key   Span
	Value Value
	// Overridable is true when something that cannot be read follows and may replace the value.
	Overridable bool
	// Whole is true when the function refuses a number with a fraction.
	Whole bool
}

// Then folds the next argument into what the earlier ones say, for a function whose signature is
// not known. The last written-out set of options counts; an argument that cannot be read may be one.
func (o Option) Then(next Option, writtenOut bool) Option {
	if writtenOut || next.State == Hidden && o.State != Set {
		return next
	}
	return o
}

// ValueKind is the sort of a value.
type ValueKind uint8

// The sorts of value.
const (
	// Expression is a value that is known only at run time.
	Expression ValueKind = iota
	// Nothing is undefined, null, None or nil.
	Nothing
	True
	False
	Numeric
	// Other is a literal string, list, object or function.
	Other
)

// Value is an option's value, as far as the file shows it.
type Value struct {
	Kind   ValueKind
	Number float64
	// Span is the value's text, which for a constant lies in its declaration.
	Span
}

// Error says why and where a file cannot be followed.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Add records a site.
func (f *File) Add(site Site) { f.Sites = append(f.Sites, site) }

// Full reports whether the file has more sites than MaxSites, at which a scanner stops.
func (f *File) Full() bool { return len(f.Sites) > MaxSites }

// Err returns the error for a file that is Full, or nil.
func (f *File) Err() error {
	if !f.Full() {
		return nil
	}
	return &Error{f.Sites[MaxSites].Start, fmt.Sprintf("it has more than %d sites", MaxSites)}
}
