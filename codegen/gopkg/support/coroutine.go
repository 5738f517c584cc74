//go:build amd64 || arm64

package support

import (
	"context"
	"runtime"

	"github.com/goispc/goispc/link/rt"
)

var kernelHost = func() *rt.Host {
	h := new(rt.Host)
	h.Recycle()
	return h
}()

// CallOnOwnStack calls entry(args) on a large stack, and serves what it asks of Go.
func CallOnOwnStack[T any](entry uintptr, args *T) {
	f, err := rt.NewFrame()
	if err == nil {
		defer f.Release()
		f.Int(uint64(Pin(args)))
		err = kernelHost.Call(context.Background(), entry, f)
		runtime.KeepAlive(args)
	}
	if err != nil {
		panic(KernelError(err.Error()))
	}
}
