package repo

import (
	"slices"

	"golang.org/x/sys/unix"
)

// appendDirectly reads a regular file in four system calls, where the jail opens each folder on
// its path. The kernel keeps the path below the root. On any trouble, an old kernel included,
// it gives up, and the jail finds the words for it.
func (w *WorkTree) appendDirectly(buf []byte, path string) ([]byte, bool) {
	fd, err := unix.Openat2(int(w.top.Fd()), path, &unix.OpenHow{
		Flags:   unix.O_RDONLY | unix.O_NONBLOCK | unix.O_CLOEXEC,
		Resolve: unix.RESOLVE_BENEATH,
	})
	if err != nil {
		return nil, false
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG || stat.Size > MaxFileSize {
		return nil, false
	}
	// Asking for a byte more shows that the file ends where it said.
	start, size := len(buf), int(stat.Size)
	buf = slices.Grow(buf, size+1)
	n, err := unix.Read(fd, buf[start:start+size+1])
	return buf[:start+size], err == nil && n == size
}
