package baseline

import "slices"

// Unmatched is the index of no entry.
const Unmatched = -1

// Matching pairs old entries with current ones, each at most once.
type Matching struct {
	// Old holds, for each old entry, the index of its current one. Current is the reverse.
	Old, Current []int
}

// Match compares two lists as multisets. Of equal current entries, the first ones are matched.
//
// When an old entry's file has vanished, it may match in a file that has no old entries under
// that key. A file that has some is not the renamed one, and must not take on more debt.
func Match(old, current []Entry, gone func(path string) bool) Matching {
	m := Matching{Old: unmatched(len(old)), Current: unmatched(len(current))}
	waiting := make(map[Identity][]int, len(old))
	indebted := map[Identity]bool{}
	for i, e := range old {
		id := e.Identity()
		waiting[id] = append(waiting[id], i)
		indebted[Identity{key: e.Key, path: e.Path}] = true
	}
	take := func(id Identity, index int) {
		if queue := waiting[id]; len(queue) > 0 {
			m.Old[queue[0]], m.Current[index], waiting[id] = index, queue[0], queue[1:]
		}
	}
	var fresh []int
	for i, e := range current {
		take(e.Identity(), i)
		if !indebted[Identity{key: e.Key, path: e.Path}] {
			fresh = append(fresh, i)
		}
	}
	if len(fresh) == 0 {
		return m
	}

	clear(waiting)
	for i, e := range old {
		if m.Old[i] == Unmatched && gone(e.Path) {
			id := Identity{key: e.Key, hash: e.Hash}
			waiting[id] = append(waiting[id], i)
		}
	}
	for _, i := range fresh {
		take(Identity{key: current[i].Key, hash: current[i].Hash}, i)
	}
	return m
}

// Extend pairs the unmatched entries that have the same key and content, where follows accepts them.
func (m Matching) Extend(old, current []Entry, follows func(old, current Entry) bool) {
	waiting := map[Identity][]int{}
	for i, e := range old {
		if id := (Identity{key: e.Key, hash: e.Hash}); m.Old[i] == Unmatched {
			waiting[id] = append(waiting[id], i)
		}
	}
	for i, e := range current {
		if m.Current[i] != Unmatched {
			continue
		}
		id := Identity{key: e.Key, hash: e.Hash}
		queue := waiting[id]
		if at := slices.IndexFunc(queue, func(o int) bool { return follows(old[o], e) }); at >= 0 {
			m.Old[queue[at]], m.Current[i] = i, queue[at]
			waiting[id] = slices.Delete(queue, at, at+1)
		}
	}
}

func unmatched(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = Unmatched
	}
	return indexes
}
