package rule

import "slices"

// active reads "X does not import Y", "X has no dependency on Y", "X depends only on Y" and "Do not call Y".
func (r *reader) active() bool {
	if r.try(r.order) {
		return true
	}
	if r.try(func() bool { r.subject(); return r.at > 0 && r.laterPredicate() }) {
		return true
	}
	// A subject such as "the tool bodies" may still be told from its paragraph.
	const mostWords = 3
	if !r.take("the") {
		return false
	}
	for range mostWords {
		name, ok := r.name(true)
		if !ok || name.Code {
			return false
		}
		r.rule.Subject.Description = append(r.rule.Subject.Description, name.Text)
		if r.try(r.predicate) {
			return true
		}
	}
	return false
}

// laterPredicate reads the subject's predicate, or the second of two: "X does this and never calls Y".
func (r *reader) laterPredicate() bool {
	r.rule.Firm = true
	if r.try(r.predicate) {
		return true
	}
	s := r.rule.Subject
	// Only a code span or a pronoun is surely a whole subject when an unknown verb follows.
	spans := len(s.Names) > 0 && !slices.ContainsFunc(s.Names, func(name Name) bool { return !name.Code })
	if !spans && !s.Pronoun || r.done() || len(s.Names) < 2 && !isThirdPerson(r.tokens[r.at]) {
		return false
	}
	for ; !r.done() && !r.sees("that|which|who|whose|where|"+conditions); r.at++ {
		if r.try(func() bool { return r.take("and|but") && r.predicate() }) {
			return true
		}
	}
	return false
}

func isThirdPerson(t token) bool {
	return t.kind == word && len(t.lower) > 1 && t.lower[len(t.lower)-1] == 's' && t.lower[len(t.lower)-2] != '\''
}

// order reads "Do not A, B or C", and takes the first of them that it can.
func (r *reader) order() bool {
	if !r.take(orders + "|must not") {
		return false
	}
	r.rule.Firm = true
	if r.try(r.banned) {
		return true
	}
	// In "Never `unwrap()`", the code is the verb.
	if r.try(func() bool { r.rule.Shape, r.verbless = NoUse, true; return r.objects() && r.tail() }) {
		return true
	}
	for ; !r.done() && !r.sees(conditions+"|"+insides); r.at++ {
		if r.try(func() bool { return r.take(", or|,") && r.bannedUpToComma() }) {
			return true
		}
	}
	return false
}

// bannedUpToComma reads one order of a list of them, where what follows a comma is the next.
func (r *reader) bannedUpToComma() bool {
	whole := r.tokens
	if length := slices.IndexFunc(whole[r.at:], func(t token) bool { return t.is(",") }); length >= 0 {
		r.tokens = whole[:r.at+length]
	}
	return r.banned()
}

func (r *reader) predicate() bool {
	r.skip(adverbs)
	return r.try(func() bool { return r.take(negations) && r.banned() }) || r.try(r.hasNone) || r.try(r.dependsOnly)
}

// banned reads a verb and its objects, after a word that denies them.
func (r *reader) banned() bool {
	// "Cannot import Y without crossing a boundary" gives the reason, where other bans would give a condition.
	impossible := r.at > 0 && r.tokens[r.at-1].is("cannot|can't")
	if !r.verb() || !r.objects() {
		return false
	}
	switch r.rule.Shape {
	case NoImport:
		r.try(func() (ok bool) {
			if r.take("from") {
				r.rule.From, ok = r.name(false)
			}
			return ok
		})
		if impossible && r.sees("without") {
			return true
		}
	case NoDependency:
		r.take("as a dependency|as dependencies|dependency|dependencies")
		if r.take("to") {
			r.rule.Subject = Subject{Names: r.names(true, placeNouns)}
		}
	}
	return r.tail()
}

// verb reads the verb that gives a ban its shape.
func (r *reader) verb() bool {
	r.skip(adverbs)
	if r.take("directly") {
		r.rule.Wrapped = true
	}
	switch {
	case r.take(importVerbs):
		r.rule.Shape = NoImport
	case r.take(callVerbs):
		r.rule.Shape = NoCall
	case r.take(useVerbs):
		r.rule.Shape = NoUse
	case r.take(addVerbs):
		r.rule.Shape = NoDependency
	default:
		return false
	}
	// In "import or modify Y", the first verb is banned whatever the second is.
	r.try(func() bool {
		if !r.take("or") {
			return false
		}
		second, ok := r.name(true)
		return ok && !second.Code
	})
	return true
}

// hasNone reads "imports no Y", "has no dependency on Y", "has no Y imports" and "is independent of Y".
func (r *reader) hasNone() bool {
	r.skip("must|shall|will")
	if r.try(func() bool { return r.verb() && r.take("no|nothing from|nothing in") && r.objects() && r.tail() }) {
		return true
	}
	r.rule.Shape = NoImport
	if r.take("is free of|stays free of|remains free of") {
		return r.objects() && r.skip(importNouns) && r.tail()
	}
	if !r.take("has|have|contains|contain|takes|take|carries") || !r.take("no|zero") {
		return false
	}
	standalone := func() bool {
		outside := r.take("external|third-party")
		r.rule.Shape = Standalone
		return (r.take("runtime|run-time|production") || outside) && r.take("dependencies") && r.tail()
	}
	if r.try(standalone) {
		return true
	}
	r.skip("direct|compile-time|code|source")
	if r.take(importNouns) {
		return r.take("on|of|from|upon") && r.objects() && r.tail()
	}
	return r.objects() && r.take(importNouns) && r.tail()
}

func (r *reader) dependsOnly() bool {
	r.skip(modals)
	r.rule.Shape = DependsOnly
	said := r.take("depends only on|depend only on|only depends on|only depend on|imports only|import only|" +
		"only imports|only import")
	return said && r.objects() && r.tail()
}

// nobody reads "No module imports Y" and "Nothing in X may call Y".
func (r *reader) nobody() bool {
	switch {
	case r.take("nothing"):
	case !r.take("no"):
		return false
	case r.sees("other"):
		// Other than which is said elsewhere.
		return false
	case !r.anyCode():
		if r.rule.Subject.Names = r.names(true, ""); !r.take(placeNouns) {
			return false
		}
	}
	r.inside()
	r.outside()
	r.skip(modals)
	r.rule.Firm = true
	return r.banned()
}

// bareBan reads "No `x`, no `y`" and "No `x` calls remain outside `z`".
func (r *reader) bareBan() bool {
	if !r.take("no|there is no|there are no") {
		return false
	}
	imports := r.try(func() bool {
		r.rule.Shape = NoImport
		if r.take(importNouns) {
			return r.take("on|of|from") && r.objects()
		}
		return r.objects() && r.take("imports|import")
	})
	if !imports {
		if r.rule.Shape = NoUse; !r.objects() {
			return false
		}
	}
	r.rule.Firm = r.take("is allowed|are allowed|is permitted|are permitted")
	r.verbless = !r.rule.Firm && !r.take("appear|appears|remain|remains|exist|exists")
	return r.tail()
}

// passive reads "Y is forbidden outside X", "Y is never called" and "Y is imported only by X".
func (r *reader) passive() bool {
	r.rule.Wrapped = r.take("direct")
	shape := NoUse
	switch {
	case r.take("imports of|imports from|importing"):
		shape = NoImport
	case r.take("calls to|calls of|calling"):
		shape = NoCall
	default:
		r.take("the use of|use of|usage of|using|access to")
	}
	if r.rule.Objects = r.names(false, objectNouns); len(r.rule.Objects) == 0 {
		return false
	}
	r.rule.Shape = shape
	if r.take("must not be|must never be|may not be|shall not be|is never|are never") {
		return r.participle() && r.tail()
	}
	if r.take("may only be|must only be|can only be") {
		return r.participle() && r.home()
	}
	if !r.take(copulas) {
		return false
	}
	r.skip("strictly|" + adverbs)
	switch {
	case r.take(prohibited):
		r.rule.Firm = true
		return r.tail()
	case r.take("confined to"):
		r.rule.Firm = true
		return r.exceptNames() && r.tail()
	case r.take("only"):
		return r.participle() && r.home()
	}
	return r.participle() && r.take("only") && r.home()
}

func (r *reader) participle() bool {
	switch {
	case r.take("imported"):
		r.rule.Shape = NoImport
	case r.take("called|invoked"):
		r.rule.Shape = NoCall
	default:
		return r.take("used|allowed|permitted")
	}
	return true
}

// home reads the one place where something is allowed.
func (r *reader) home() bool {
	r.rule.Firm = true
	return r.take("by|from|"+insides) && r.exceptNames() && r.tail()
}

// onlySubject reads "Only X imports Y" and "X is the only module that calls Y".
func (r *reader) onlySubject() bool {
	r.rule.Firm = true
	if r.take("only") {
		r.try(func() bool { return r.take(codeNouns) && r.take(insides) })
		return r.exceptNames() && r.skip(modals) && r.banned()
	}
	if !r.exceptNames() || !r.take(copulas) || !r.take("the only|the sole|the one|the single") {
		return false
	}
	switch {
	case r.take("importer of|importers of"):
		r.rule.Shape = NoImport
	case r.take("caller of|callers of"):
		r.rule.Shape = NoCall
	default:
		return r.take(homeNouns+"|"+placeNouns) && r.take("that|which|allowed to|permitted to|to") &&
			r.skip(modals) && r.banned()
	}
	return r.objects() && r.tail()
}

// removal reads "`x` is removed" and "Delete `x`".
func (r *reader) removal() bool {
	ordered := r.take("we remove|we delete|remove|delete")
	if r.rule.Objects = r.names(false, objectNouns+"|"+placeNouns); len(r.rule.Objects) == 0 {
		return false
	}
	r.rule.Shape = Removed
	if !ordered && !r.take(removedVerb) {
		return false
	}
	r.skip(emphasis)
	if r.take("from") {
		if r.rule.Subject.Names = r.names(true, placeNouns); len(r.rule.Subject.Names) == 0 {
			return false
		}
	}
	// "Remove `x` and add it to Y" moves it.
	return !slices.ContainsFunc(r.tokens[r.at:], func(t token) bool { return t.is("and|or") }) && r.tail()
}
