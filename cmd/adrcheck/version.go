package main

import (
	"cmp"
	"runtime/debug"
)

// releaseVersion is set by the linker in a release build, and never written to afterwards.
var releaseVersion string

// version returns the release's version, or else what the Go toolchain recorded of the checkout.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(releaseVersion, builtVersion(info))
}

func builtVersion(info *debug.BuildInfo) string {
	if info == nil || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "devel (built without version control information)"
	}
	return info.Main.Version
}
