package baseline

// Unmatched is the index of no entry.
const Unmatched = -1

// Matching pairs old entries with current ones, each at most once.
type Matching struct {
	// Old holds, for each old entry, the index of its current one. Current is the reverse.
	Old, Current []int
}

type identity struct{ key, path, hash string }

// Match compares two lists as multisets. Of equal current entries, the first ones are matched.
//
// When an old entry's file has vanished, it may match in a file that has no old entries under
// that key. A file that has some is not the renamed one, and must not take on more debt.
func Match(old, current []Entry, gone func(path string) bool) Matching {
	m := Matching{Old: unmatched(len(old)), Current: unmatched(len(current))}
	waiting := make(map[identity][]int, len(old))
	indebted := map[identity]bool{}
	for i, e := range old {
		id := identity{e.Key, e.Path, e.Hash}
		waiting[id] = append(waiting[id], i)
		indebted[identity{key: e.Key, path: e.Path}] = true
	}
	take := func(id identity, index int) {
		if queue := waiting[id]; len(queue) > 0 {
			m.Old[queue[0]], m.Current[index], waiting[id] = index, queue[0], queue[1:]
		}
	}
	var fresh []int
	for i, e := range current {
		take(identity{e.Key, e.Path, e.Hash}, i)
		if !indebted[identity{key: e.Key, path: e.Path}] {
			fresh = append(fresh, i)
		}
	}
	if len(fresh) == 0 {
		return m
	}

	clear(waiting)
	for i, e := range old {
		if m.Old[i] == Unmatched && gone(e.Path) {
			id := identity{key: e.Key, hash: e.Hash}
			waiting[id] = append(waiting[id], i)
		}
	}
	for _, i := range fresh {
		take(identity{key: current[i].Key, hash: current[i].Hash}, i)
	}
	return m
}

func unmatched(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = Unmatched
	}
	return indexes
}
