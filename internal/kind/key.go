package kind

// Type is the shape of a key's value.
type Type int

// The types, with the Go type that Settings holds for each.
const (
	Text     Type = iota // string
	Regexp               // string
	Path                 // string
	JSON                 // string
	Day                  // string
	Reason               // string
	List                 // []string
	Globs                // []string
	Tests                // []string
	Argv                 // []string
	Flag                 // bool
	Limit                // int, at least 1
	Object               // map[string]any, as in Settings
	Duration             // time.Duration
	Env                  // map[string]string
	Breaks               // []Break
)

// Weakening is the sort of change to a key that may loosen a check. The weakened-check rule reads it.
type Weakening string

// The weakenings. A key that names none has Changed.
const (
	Changed Weakening = "changed"
	Set     Weakening = "set"
	Unset   Weakening = "unset"
	// Raised includes the removal of the limit.
	Raised Weakening = "raised"
	Shrunk Weakening = "shrunk"
	Grown  Weakening = "grown"
	// Narrowed is any change but the removal of the key.
	Narrowed Weakening = "narrowed"
	// Widened is Raised for a limit that is zero without the key.
	Widened Weakening = "widened"
	// Never is for a key that is not compared, since it loosens nothing or expands into others.
	Never Weakening = "never"
)

// Key is one key of a check. Kinds that share a name must give it the same Type.
type Key struct {
	Name, Doc string
	Type      Type
	// Keys are those of an Object, and OneOf names the ones of which it has exactly one.
	Keys  []Key
	OneOf []string
	// Missing makes the key required, and tells the user what to give.
	Missing string
	// Unless names a key beside which it is not required.
	Unless string
	// With names the keys of which it needs one.
	With []string
	// Choices, if any, are the values that it takes.
	Choices []string
	// Check, if set, says what is wrong with the text or with an item of the list, or returns "".
	Check func(string) string

	Weakens Weakening
	// Weakest is a value from which no change weakens.
	Weakest string
}

// Required returns the key with Missing set.
func (k Key) Required(missing string) Key {
	k.Missing = missing
	return k
}

// The keys that choose the files of a static check.
var (
	Files = Key{
		Name: "files", Type: Globs, Weakens: Shrunk, Missing: "give the globs of the files to check",
		Doc: "The files that a static check reads.",
	}
	Except = Key{
		Name: "except", Type: Globs,
		Doc: "Files left out. In a forbid check, the only places where the thing may stand.",
	}
)

// Debt holds the keys that every kind takes.
var Debt = []Key{
	{Name: "ratchet", Type: Flag, Weakens: Set, Doc: "Let today's violations stand in the baseline."},
	{Name: "due", Type: Day, Weakens: Raised, Doc: "The day (UTC) after which the check's debt is overdue."},
	{Name: "debt", Type: Reason, Weakens: Unset, Doc: "Why a pass counts only as debt, such as an allow-list."},
}

// Names returns the names of the keys.
func Names(keys []Key) (names []string) {
	for _, key := range keys {
		names = append(names, key.Name)
	}
	return names
}
