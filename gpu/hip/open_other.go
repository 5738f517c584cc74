//go:build !linux

package hip

import "errors"

func open(string) (symbol func(string) uintptr, err error) {
	return nil, errors.New("goispc drives cards on Linux only")
}
