package detect

// A postscript is a plain claim that was added at the very end of a record whose last section
// happens to be its alternatives. It is told from them by its shape: they are items, table rows or
// labelled paragraphs, and it is one bare sentence with no reason for rejection after it.

// postscript returns s as it reads outside the alternatives, and whether it can be a postscript.
func postscript(previous, s *Sentence) (Sentence, bool) {
	listed := previous.Block == Item || previous.Block == Cell || previous.Label != ""
	bare := s.Block == Paragraph && s.First && s.Label == ""
	if s.Role != "alternatives" || previous.Role != s.Role || !listed || !bare {
		return Sentence{}, false
	}
	freed := *s
	freed.Role = "other"
	return freed, true
}

// closing returns the record's last sentence, freed from the alternatives, if it is a postscript.
func (r *Record) closing() (Sentence, bool) {
	s, ok := postscript(&r.beforeLast, &r.last)
	var alone Record
	return s, ok && alone.count(&s).plain
}
