package kind

import "adrcheck/internal/datafile"

// Data returns the documents of a data file, which is parsed once.
func Data(file *File) ([]*datafile.Node, error) {
	type documents struct{}
	return Fact(file, documents{}, func() ([]*datafile.Node, error) { return datafile.Parse(file.Path, file.Text) })
}
