package detect

import "adrcheck/parse/internal/english"

// statement is a cue's clause, as the plain forms see it.
type statement struct {
	*english.Sentence
	*english.Clause
	cue
	subject symbol // its class
	verb    *english.Token
}

func (st statement) protects() bool {
	return protections.Has(st.verb.Class) && !byPeople.Has(st.verb.Lemma)
}

func (st statement) reaches() bool {
	return reaching.Has(st.verb.Class) || alsoReaching.Has(st.verb.Lemma)
}

// safeguardAfter reports whether the verb goes on like "with a timeout".
func (st statement) safeguardAfter(preposition symbol) bool {
	return st.At(st.Verb+1).Class == preposition && st.At(st.Head(st.Verb+2)).Class == safeguard
}

// leavesUnguarded reports whether the predicate is like "is left unbounded" or "runs without a timeout".
func (st statement) leavesUnguarded() bool {
	return st.verb.Class == unsafe || st.At(st.Verb+1).Class == unsafe && st.At(st.Verb+2).Sign() || st.safeguardAfter(without)
}

// quantifiedSubject tells the forms that open with their quantifier.
func (st statement) quantifiedSubject() plainForm {
	part, guarded := parts.Has(st.subject), guardable.Has(st.subject)
	switch {
	case !isOpenSet(st.Sentence, st.at, st.Subject) || unfit.Has(st.subject) || st.Negated:
	case st.family == total && st.At(st.at).Tag == english.Quantifier:
		return st.everySubject(part, guarded)
	case st.kind == no || st.kind == nothing:
		actor := (part || guarded || st.kind == nothing && st.At(st.at+1).Tag == english.Preposition) && !st.Passive
		if st.leavesUnguarded() || st.reaches() && (actor || st.subject == secret) || actor && st.At(st.Object).Class == safeguard {
			return noneDoes
		}
	case st.kind == only:
		if (part || names.Has(st.subject)) && st.reaches() && !st.Passive {
			return onlyDoes
		}
	}
	return notPlain
}

func (st statement) everySubject(part, guarded bool) plainForm {
	object, after := st.At(st.Object).Class, st.At(st.Verb+1)
	described := st.Passive || st.verb.Tag == english.Adjective
	obliged := st.Mood == english.Must || obliging.Has(st.verb.Lemma) && after.Word == to
	structured := !st.Passive && (structural.Has(st.verb.Class) || st.verb.Lemma == set) && !after.Sign()
	switch {
	case described && st.protects(), st.verb.Class == verbRoute && after.Class == through, guarded && st.safeguardAfter(with):
		return everyIsGuarded
	case st.kind == each && st.subject == mechanism: // "each worker must ack" tells what one does as it runs
	case obliged && (part || guarded || declared.Has(st.subject)) && !byPeople.Has(st.verb.Lemma):
		return everyMust
	case (part || guarded) && (structured || object == safeguard),
		part && (st.Passive && st.verb.Class == verbRoute || st.verb.Tag == english.Have && belongings.Has(object)):
		return everyDoes
	}
	return notPlain
}

// quantifiedRange tells "X sets Y on every Z" and "X bounds every Z".
func (st statement) quantifiedRange() plainForm {
	head := setOf(st.Sentence, st.cue)
	members := st.At(head).NounClass()
	applied := applyingTo.Has(st.At(st.at-1).Class) && applying.Has(st.verb.Class) && (parts.Has(members) || guardable.Has(members))
	guarded := st.at == st.Verb+1 && st.verb.Class == verbGuard && guardable.Has(members)
	whole := (st.kind == every || st.kind == all) && isOpenSet(st.Sentence, st.at, head)
	if whole && (applied || guarded) && st.Subject != english.None && !st.Negated {
		return onEvery
	}
	return notPlain
}

// monopoly tells "X is the only module that ..." and "Y is opened only by X".
func (st statement) monopoly() plainForm {
	holder := st.At(setOf(st.Sentence, st.cue)).Class
	named := st.At(st.Finite).Tag == english.Be && st.at == st.Finite+2 && (parts.Has(st.subject) || names.Has(st.subject))
	if !st.Negated && (named && (holder == unit || holder == chokepoint) ||
		st.Passive && st.At(st.at+1).Word == by && st.reaches() && (parts.Has(holder) || names.Has(holder))) {
		return onlyDoes
	}
	return notPlain
}

// stressedVerb tells the forms whose cue stands at the verb.
func (st statement) stressedVerb() plainForm {
	command := st.Mood == english.Imperative
	switch {
	case st.family == ban && st.Passive && (st.verb.Class == verbBan && !st.Negated || st.verb.Class == verbPermit && st.Negated):
		return banned
	case st.kind == always:
		if st.protects() && (st.verb.Tag == english.Verb && !unfit.Has(st.subject) || command || guardable.Has(st.subject)) {
			return alwaysGuarded
		}
	case st.kind == never || st.family == ban:
		actor := parts.Has(st.subject) || command || st.family == ban && names.Has(st.subject)
		if st.reaches() && (actor && !st.Passive || st.subject == secret || st.subject == we && st.At(st.Object).Class == secret) {
			return neverDoes
		}
	case st.family == negative:
		if layers.Has(st.subject) && importing.Has(st.verb.Lemma) && !st.Passive {
			return neverDoes
		}
	}
	return notPlain
}
