// Package rt calls machine code from Go, without cgo, and serves what that code
// asks of its host: tasks, printing, assertions and memory.
//
// The code follows the ELF calling convention of the CPU on every system. It runs
// on a stack of its own while the goroutine is in system-call state, so it never
// holds up the garbage collector. To ask for a [Service] it jumps to a stub that
// the linker put in the image; the stub switches back to the goroutine, which does
// the work in Go and resumes the code.
//
//	f, err := rt.NewFrame()
//	defer f.Release()
//	f.Int(uint64(uintptr(p)))
//	f.Float(uint64(math.Float32bits(x)))
//	err = host.Call(ctx, address, f)
//	runtime.KeepAlive(p)
//
// A goroutine's stack may move while a service runs, so what p points to must not
// be on it. On arm64 the code must leave x18 and x28 alone, unless the process
// keeps the current goroutine in thread-local storage, as it does with cgo or purego.
//
// The package imports only the standard library, because generated packages carry
// a copy of it. It builds for Linux, macOS and Windows on amd64 and arm64.
package rt
