// Package schemas holds the JSON Schemas of the configuration, the report and the policy input.
// It has no code: the files are for editors and other programs, and its tests keep them true.
package schemas
