package lang

// Resolver follows imports through one tree, as the language's own tools would. It reads manifests
// when it first needs them, and may be used concurrently.
type Resolver interface {
	// Resolve finds what an import in a file refers to. Only the import's Name has to be set.
	Resolve(file string, imported Import) Target
	// Spell returns the name by which a file would import another file of the tree, or "" if it cannot.
	Spell(file, target string) string
}

// Renamer is a Resolver that lets a check pass over the files that do not mention an outside module.
type Renamer interface {
	// Renames reports whether a file might reach a module from outside the tree by another name.
	Renames(file, module string) bool
}

// Origin says where an imported module comes from.
type Origin uint8

// The origins.
const (
	// Unknown is outside the tree, and in no manifest that was read.
	Unknown Origin = iota
	// Standard is the language's own library.
	Standard
	// Dependency is outside the tree, and in a manifest.
	Dependency
	// Local is in the tree.
	Local
	// Missing looks local, but is not in the tree.
	Missing
	// Self is no import at all: a name of the file itself, or one that every file has.
	Self
)

// Target is what an import refers to.
type Target struct {
	Origin Origin
	// Path is the file or folder of a Local import, and where a Missing one was looked for, if anywhere.
	Path string
	// Files are the source files that a Local import loads.
	Files []string
	// Module is what the name covers: the path of its folder, or of its file without the ending.
	Module string
	// Member is the rest of a name that goes on past its module, with the language's separator.
	Member string
	// Names are its other names, with the language's separator: that of its package, or the real
	// name of a renamed dependency.
	Names []string
}
