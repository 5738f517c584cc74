package link

import (
	"embed"
	"io/fs"
)

//go:embed rt/*.go rt/*.s
var runtimeSource embed.FS

// RuntimeSource returns the files of package rt, in a directory of that name, for generated packages to carry.
func RuntimeSource() fs.FS { return runtimeSource }
