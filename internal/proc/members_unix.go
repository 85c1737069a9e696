//go:build unix

package proc

// process is a row of the system's process table.
type process struct {
	pid, parent, session int
	// started tells a process from a later one with the same id.
	started uint64
	zombie  bool
}

// members picks a child's tree out of the process table: its session (0 for none), the processes
// known from an earlier look, the marked orphans, and everything below any of these.
func members(table []process, self, session int, known map[int]uint64, marked func(pid int) bool) []process {
	byID := make(map[int]process, len(table))
	children := make(map[int][]process, len(table))
	for _, p := range table {
		byID[p.pid] = p
		children[p.parent] = append(children[p.parent], p)
	}
	// An orphan goes to init or to another of our ancestors. A marked process with any other
	// parent was started by some server with a client's environment, and is not ours.
	adopters := map[int]bool{}
	for pid := self; pid > 1 && !adopters[pid]; pid = byID[pid].parent {
		adopters[pid] = true
	}
	adopters[1] = true

	var found []process
	seen := map[int]bool{}
	add := func(p process) {
		if !seen[p.pid] && !adopters[p.pid] {
			seen[p.pid] = true
			found = append(found, p)
		}
	}
	for _, p := range table {
		started, isKnown := known[p.pid]
		if isKnown && started == p.started || session != 0 && p.session == session ||
			adopters[p.parent] && p.started >= byID[self].started && marked(p.pid) {
			add(p)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, child := range children[found[i].pid] {
			add(child)
		}
	}
	return found
}
