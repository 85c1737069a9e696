package checks

// Expanded returns a call check with its preset and defaults spelt out, so that two spellings of
// one check can be compared. It returns any other spec as it is.
func (s Spec) Expanded() Spec {
	if s.Kind == Call {
		s = s.withPreset()
		s.Preset = ""
	}
	return s
}
