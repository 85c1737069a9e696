package link

import (
	"path"
	"slices"
	"strings"

	"adrcheck/model"
	"adrcheck/parse"
)

// recordSet holds the repository's records, and reads those outside the run when they are asked for.
type recordSet struct {
	index *index
	paths []string
	// records has a key for each record; its value is nil until the record is read.
	records map[string]*parse.Record
	byID    map[string][]string
	byBase  map[string][]string
	beside  map[string]map[string]bool
	// mentions remembers whether one record names another.
	mentions map[[2]string]bool
}

func newRecordSet(x *index, records []*parse.Record, others []string) *recordSet {
	s := &recordSet{
		index: x, paths: slices.Clone(others), records: map[string]*parse.Record{},
		beside: map[string]map[string]bool{}, mentions: map[[2]string]bool{},
	}
	for _, other := range others {
		s.records[other] = nil
	}
	for _, record := range records {
		s.records[record.Path], s.paths = record, append(s.paths, record.Path)
	}
	return s
}

// record returns a record by its path. One that cannot be read is blank, and has no path.
func (s *recordSet) record(file string) *parse.Record {
	if s.records[file] == nil {
		s.records[file] = &parse.Record{}
		if data, err := s.index.tree.ReadFile(file); err == nil {
			if record, err := parse.Parse(file, data); err == nil {
				s.records[file] = record
			}
		}
	}
	return s.records[file]
}

func (s *recordSet) indexNames() {
	if s.byID != nil {
		return
	}
	s.byID, s.byBase = map[string][]string{}, map[string][]string{}
	for _, file := range sortedSet(s.paths) {
		id := parse.IDOf(file)
		if id == "" {
			id = s.record(file).ID
		}
		s.addID(id, file)
		if parse.IDOf(file) == "" {
			for _, entry := range s.record(file).Parts {
				s.addID(entry.ID, file)
			}
		}
		s.byBase[nameOf(file)] = append(s.byBase[nameOf(file)], file)
	}
}

func (s *recordSet) addID(id, file string) {
	s.byID[id] = append(s.byID[id], file)
	// "ADR-4" may mean ARCH-004.
	if dash := strings.LastIndexByte(id, '-'); dash > 0 && (id[0] < '0' || id[0] > '9') {
		s.byID[id[dash:]] = append(s.byID[id[dash:]], file)
	}
}

// nameOf returns the name that a record keeps when it moves: that of its file, or of its own folder.
func nameOf(file string) string {
	if name := strings.ToLower(path.Base(file)); strings.HasPrefix(name, "readme.") || strings.HasPrefix(name, "index.") {
		return path.Base(path.Dir(file))
	}
	return path.Base(file)
}

// entryOf returns the entry of a log that has an id.
func entryOf(record *parse.Record, id string) (parse.Part, bool) {
	at := slices.IndexFunc(record.Parts, func(entry parse.Part) bool { return id != "" && entry.ID == id })
	if at < 0 {
		return parse.Part{}, false
	}
	return record.Parts[at], true
}

// stillAccepted reports whether the record, or the entry of a log, that a statement supersedes
// says that it is accepted, and does not itself speak of a part.
func stillAccepted(stated parse.Relation, record, other *parse.Record) bool {
	if stated.Kind != "supersedes" || stated.Partial || len(stated.Quotes) > 0 {
		return false
	}
	if entry, isEntry := entryOf(other, stated.ID); isEntry {
		return entry.Status == string(parse.Accepted)
	}
	narrows := func(back parse.Relation) bool {
		return names(back, record) && (back.Partial || back.Kind == "amended-by")
	}
	return other.Status == parse.Accepted && !other.PartlySuperseded && len(other.Parts) == 0 &&
		!slices.ContainsFunc(other.Relations, narrows)
}

func names(relation parse.Relation, record *parse.Record) bool {
	return relation.File == record.Path || relation.ID != "" && relation.ID == record.ID
}

func (s *recordSet) relations(record *parse.Record) []model.Relation {
	relations := []model.Relation{}
	seen := map[[2]string]int{}
	for _, stated := range record.Relations {
		target, isRecord := s.target(record, stated)
		relation := model.Relation{
			Kind: stated.Kind, Target: stated.Text, Line: stated.Line, Column: stated.Column,
			Partial: stated.Partial && strings.HasPrefix(stated.Kind, "supersede"),
		}
		switch _, inLog := entryOf(record, stated.ID); {
		case inLog && (stated.File == "" || stated.File == record.Path):
			relation.Exists, relation.PointsBack, relation.StillAccepted = true, true, stillAccepted(stated, record, record)
		case !isRecord || target == record.Path:
			continue
		case target != "":
			other := s.record(target)
			// A record that cannot be read is reported as that, and not also as silent.
			relation.Target, relation.Exists, relation.PointsBack = target, true, other.Path == "" || s.pointsBack(other, record)
			relation.Standing, relation.StillAccepted = other.Standing(stated.Quotes), stillAccepted(stated, record, other)
		}
		key := [2]string{relation.Kind, relation.Target}
		if i, repeated := seen[key]; repeated {
			relations[i].Standing = sortedSet(append(relations[i].Standing, relation.Standing...))
			continue
		}
		seen[key], relations = len(relations), append(relations, relation)
	}
	return relations
}

// target returns the path of the record that a relation names, or "" if it is missing. It reports
// false when the relation is to a file that is no record, such as a specification.
func (s *recordSet) target(from *parse.Record, relation parse.Relation) (file string, isRecord bool) {
	if relation.File != "" {
		var spellings []string
		for _, extension := range []string{"", ".md", path.Ext(from.Path)} {
			spellings = append(spellings, relation.File+extension,
				path.Join(relation.File, "README"+extension), path.Join(relation.File, "index"+extension))
		}
		spellings = append(spellings, path.Clean(relation.Text))
		for _, candidate := range spellings {
			if _, known := s.records[candidate]; known {
				return candidate, true
			}
		}
		if s.index.has(relation.File) || s.index.has(path.Clean(relation.Text)) {
			return "", false
		}
	}
	s.indexNames()
	// Records move between folders such as proposed and archived, and keep their names.
	candidates := s.byBase[nameOf(relation.File)]
	if len(candidates) == 0 && relation.ID != "" {
		if candidates = s.byID[relation.ID]; len(candidates) == 0 {
			candidates = s.byID["-"+relation.ID]
		}
	}
	if len(candidates) == 0 && relation.ID != "" && s.idsBeside(from)[relation.ID] {
		return "", false
	}
	return s.mostLikely(from, candidates), true
}

// idsBeside returns the ids of the files in a record's folder and below it. A record that the
// configuration excludes is among them, and is not missing.
func (s *recordSet) idsBeside(record *parse.Record) map[string]bool {
	dir := path.Dir(record.Path)
	if s.beside[dir] == nil {
		s.beside[dir] = map[string]bool{}
		for _, file := range s.index.under(dir) {
			if path.Ext(file) == path.Ext(record.Path) && file != record.Path {
				s.beside[dir][parse.IDOf(file)] = true
			}
		}
	}
	return s.beside[dir]
}

// mostLikely picks among records that share a name or an id: the nearest, and of those one that points back.
func (s *recordSet) mostLikely(from *parse.Record, candidates []string) string {
	candidates = filter(candidates, func(file string) bool { return file != from.Path })
	for dir := path.Dir(from.Path); len(candidates) > 1 && dir != path.Dir(dir); dir = path.Dir(dir) {
		if near := filter(candidates, func(file string) bool { return strings.HasPrefix(file, dir+"/") }); len(near) > 0 {
			candidates = near
			break
		}
	}
	if len(candidates) == 0 {
		return ""
	}
	const mostTried = 10
	for _, file := range candidates[:min(len(candidates), mostTried)] {
		if s.pointsBack(s.record(file), from) {
			return file
		}
	}
	return candidates[0]
}

func (s *recordSet) pointsBack(other, record *parse.Record) bool {
	key := [2]string{other.Path, record.Path}
	if _, known := s.mentions[key]; !known {
		s.mentions[key] = slices.ContainsFunc(other.Relations, func(r parse.Relation) bool {
			return names(r, record)
		}) || other.Mentions(record)
	}
	return s.mentions[key]
}
