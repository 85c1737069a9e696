//go:build !linux

package repo

func (*WorkTree) appendDirectly([]byte, string) ([]byte, bool) { return nil, false }

func readFolderDirectly(string) ([]entry, bool) { return nil, false }
