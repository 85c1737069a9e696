// Package model holds the plain types that adrcheck's packages pass to each other: the [Report] of
// a run, the [Input] that policies see, and the [Tree] that files are read from. It imports nothing
// else from this module.
//
// A Report and an Input encode, with encoding/json, to the formats in schemas/. Within one [Version]
// a field keeps its name and meaning. Fields and the values of string types may be added, so name
// the fields in a literal and give each switch a default.
//
// Unless a field says otherwise:
//
//   - a path is relative to the project's root and has forward slashes;
//   - lines and columns are numbered from 1, and columns count characters;
//   - a string may hold text from the repository, so escape it for wherever it is shown.
package model
