package repo

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The places of the fields in a directory entry of the kernel.
const (
	lengthAt = unsafe.Offsetof(unix.Dirent{}.Reclen)
	typeAt   = unsafe.Offsetof(unix.Dirent{}.Type)
	nameAt   = unsafe.Offsetof(unix.Dirent{}.Name)
)

// readFolderDirectly spares os.ReadDir's objects and sorting, a fifth of its cost. On any
// trouble, or on a file system that does not tell files from folders, it gives up.
func readFolderDirectly(dir string) (entries []entry, ok bool) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, false
	}
	defer unix.Close(fd)
	var buf [4 << 10]byte
	for {
		n, err := unix.Getdents(fd, buf[:])
		if err != nil || n == 0 {
			return entries, err == nil
		}
		for rest := buf[:n]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[lengthAt:]):] {
			name, _, _ := bytes.Cut(rest[nameAt:], []byte{0})
			switch rest[typeAt] {
			case unix.DT_UNKNOWN:
				return nil, false
			case unix.DT_REG:
				entries = append(entries, entry{name: string(name)})
			case unix.DT_LNK:
				entries = append(entries, entry{string(name), fs.ModeSymlink})
			case unix.DT_DIR:
				if string(name) != "." && string(name) != ".." {
					entries = append(entries, entry{string(name) + "/", fs.ModeDir})
				}
			default:
				entries = append(entries, entry{string(name), fs.ModeIrregular})
			}
		}
	}
}
