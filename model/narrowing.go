package model

// Narrowing says how a claim's checks cover less than its sentence.
type Narrowing struct {
	// Check is the id of the check that falls short.
	Check string `json:"check"`
	// Places are the files and folders that the sentence names and no check reads.
	Places []string `json:"places,omitempty"`
	// Sites counts the violations that the check finds outside its files. Violations lists the first 100.
	Sites      int         `json:"sites"`
	Violations []Violation `json:"violations,omitempty"`
	// Files are globs with which the check would cover the sentence.
	Files []string `json:"files"`
}
