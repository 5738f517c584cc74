package goispc

// Version is the release of goispc.
const Version = "0.1.0"

// The release of ispc whose language, library and object ABI goispc implements.
const (
	CompatibleMajor = 1
	CompatibleMinor = 31
)
