package model

// Tree is the files of a repository. Paths are relative to its root, with forward slashes.
// Its methods may be called concurrently.
type Tree interface {
	// Files returns every file's path, sorted. The caller must not change the slice.
	Files() []string
	// ReadFile's error gives the cause alone, since callers name the file.
	ReadFile(path string) ([]byte, error)
}
