package rule

import "strings"

// preset reads the rules about child processes that have a preset.
func (r *reader) preset() bool {
	r.rule.Firm = true
	if r.take("no") {
		r.rule.Shape = BoundedSpawns
		return r.spawns() && r.take("is unbounded|are unbounded|runs unbounded|runs without a timeout") && r.tail()
	}
	if !r.take(universals) || !r.spawns() {
		return false
	}
	r.skip("must|shall")
	if r.take("is bounded|are bounded|be bounded") {
		r.rule.Shape = BoundedSpawns
		r.take("by a timeout|with a timeout")
		return r.tail()
	}
	if !r.take(passVerbs+"|gets|get|runs with|run with") || !r.skip(determiners+"|explicit|finite") {
		return false
	}
	option, _ := r.name(true)
	switch name, _ := OptionOf(option.Text); name {
	case "timeout":
		r.rule.Shape = BoundedSpawns
	case "windowsHide":
		r.rule.Shape = HiddenWindows
	default:
		return false
	}
	return r.tail()
}

func (r *reader) spawns() bool {
	r.rule.Subject.Tests = r.take("test")
	r.take("synchronous|direct")
	if !r.take(spawnNouns) {
		return false
	}
	r.inside()
	return true
}

// OptionOf splits an option as a record writes it, such as `{ dot: true }` or `check=True`.
func OptionOf(written string) (name, value string) {
	written = strings.Trim(written, "{} ")
	if i := strings.IndexAny(written, ":="); i >= 0 {
		return strings.TrimSpace(written[:i]), strings.TrimSpace(written[i+1:])
	}
	return written, ""
}

// everyCall reads "Every call to `f` passes `option`".
func (r *reader) everyCall() bool {
	if !r.take(universals) {
		return false
	}
	before := r.take("calls to|call to|calls of|call of")
	if r.rule.Objects = r.names(false, ""); len(r.rule.Objects) == 0 || !before && !r.take("calls|call") {
		return false
	}
	r.rule.Shape, r.rule.Firm = SetsOption, true
	r.inside()
	if !r.skip("must|shall") || !r.take(passVerbs) || !r.skip(determiners+"|explicit") {
		return false
	}
	option, ok := r.name(false)
	r.rule.Option = option.Text
	r.take("in its options object|in its options|option|argument|explicitly")
	return ok && r.tail()
}

// everyRecord reads "Every ADR is listed in `index.md`".
func (r *reader) everyRecord() bool {
	if !r.take(universals) || !r.take(recordNouns) || !r.take(copulas) || !r.take("listed|indexed|linked") {
		return false
	}
	r.rule.Shape, r.rule.Firm = Listed, true
	// Where in the file it is listed matters less than that it is.
	return r.take("in|from") && r.objects() && len(r.rule.Objects) == 1 && !mentions(r.tokens[r.at:], exceptions)
}

// everyFile reads "Every Go file in X begins with `text`". With no text, it stands in the code block that follows.
func (r *reader) everyFile() bool {
	if !r.take(universals) {
		return false
	}
	s := &r.rule.Subject
	if name, ok := r.name(false); ok {
		if ending := strings.TrimPrefix(name.Text, "*"); strings.LastIndexByte(ending, '.') == 0 {
			s.Language = ending
		} else {
			s.Names = []Name{name}
		}
		r.take("files|file")
	} else if !r.anyCode() || !r.tokens[r.at-1].is("file|files") {
		return false
	}
	r.inside()
	r.outside()
	r.skip("must|shall")
	r.rule.Shape, r.rule.Firm = Contains, true
	if r.take("contain only ascii|contains only ascii|be ascii|is ascii|are ascii|be pure ascii") {
		r.rule.Shape = ASCII
		return !mentions(r.tokens[r.at:], exceptions)
	}
	opens := r.sees("begin|begins|start|starts|open|opens")
	if !r.take(holdVerbs) {
		return false
	}
	if r.try(r.objects) {
		r.take("header|directive|line|comment|pragma")
		return len(r.rule.Objects) == 1 && r.tail()
	}
	rest := r.tokens[r.at:]
	r.at = len(r.tokens)
	return opens && !mentions(rest, exceptions) && !mentions(rest, conditions)
}

// everyFolder reads "Every package ships a `README.md`".
func (r *reader) everyFolder() bool {
	if !r.take(universals) {
		return false
	}
	r.take("workspace")
	unit, ok := r.name(true)
	if !ok || unit.Code {
		return false
	}
	r.take("folder|folders|directory|directories")
	r.inside()
	r.outside()
	r.rule.Subject.Description = []string{unit.Text}
	if !r.skip("must|shall") || !r.take(shipVerbs) || !r.skip("its own|their own") {
		return false
	}
	r.rule.Shape, r.rule.Firm = Ships, true
	if !r.objects() || len(r.rule.Objects) != 1 || !isFileName(r.rule.Objects[0].Text) {
		return false
	}
	r.take("file")
	// What the file holds is a further rule.
	return r.sees("with|that|describing|declaring") || r.tail()
}
