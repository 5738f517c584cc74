package hip

import "github.com/ebitengine/purego"

// open loads a library, and returns a function that gives a symbol's address or 0.
func open(name string) (symbol func(string) uintptr, err error) {
	library, err := purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	return func(name string) uintptr {
		address, _ := purego.Dlsym(library, name)
		return address
	}, err
}
