package link

import (
	"debug/elf"
	"runtime"
	"slices"

	"github.com/goispc/goispc/link/rt"
)

// A family is functions that share state, so that all come from the runtime or all
// from the C library.
type family uint8

const (
	own       family = iota // always the runtime's
	output                  // the C library's if the objects use its streams
	allocator               // the C library's if anything is imported, since blocks may change hands
	system                  // likewise, but only on Linux, whose numbers the objects use
)

var services = map[string]struct {
	service rt.Service
	family  family
}{
	"ISPCAlloc":      {rt.TaskAlloc, own},
	"ISPCLaunch":     {rt.TaskLaunch, own},
	"ISPCSync":       {rt.TaskSync, own},
	"abort":          {rt.Abort, own},
	"__goispc_fail":  {rt.Fail, own},
	"printf":         {rt.Printf, output},
	"puts":           {rt.Puts, output},
	"putchar":        {rt.Putchar, output},
	"fflush":         {rt.Flush, output},
	"posix_memalign": {rt.Allocate, allocator},
	"sysconf":        {rt.Sysconf, system},
	"free":           {rt.Free, allocator},
}

// A routine is code that the linker has for each CPU.
type routine uint8

const (
	moveBytes routine = iota
	setBytes
	returnZero
	routineCount
)

var routines = map[string]routine{
	"memcpy": moveBytes, "memmove": moveBytes, "memset": setBytes,
	// An image is unmapped before the process ends, so the C library must not learn of its destructors.
	"atexit": returnZero, "__cxa_atexit": returnZero, "__dso_handle": returnZero,
}

// streamSymbols show that an object uses the C library's buffered streams.
var streamSymbols = []string{"stdout", "stderr", "fopen", "fdopen", "vprintf", "__printf_chk"}

// UsesStreams reports whether the image prints through the C library, whose buffers a loader must flush.
func (img *Image) UsesStreams() bool {
	return slices.ContainsFunc(img.Imports, func(i Import) bool { return slices.Contains(streamSymbols, i.Name) })
}

// supply defines the undefined symbols that the linker has code for, and imports the rest.
func (l *linker) supply() {
	var served []*symbol
	for _, s := range l.wanted {
		r, carried := routines[s.name]
		switch _, isService := services[s.name]; {
		case isService:
			served = append(served, s)
		case carried:
			l.define(s, l.machine.routines[r])
		case s.name == EndOfText && l.embedded:
			l.define(s, nil)
		default:
			l.importSymbol(s)
		}
	}
	foreign := map[family]bool{output: l.UsesStreams(), allocator: len(l.Imports) > 0, system: len(l.Imports) > 0 && runtime.GOOS == "linux"}
	for _, s := range served {
		if row := services[s.name]; foreign[row.family] {
			l.importSymbol(s)
		} else {
			l.define(s, l.machine.serviceStub(row.service))
		}
	}
}

func (l *linker) define(s *symbol, instructions []byte) {
	added := l.addSection(s.name, stubs, instructions, 16)
	s.section, s.value, s.size, s.kind, s.defined = added.section, 0, added.size, elf.STT_FUNC, true
}

func (l *linker) importSymbol(s *symbol) {
	s.imported = len(l.Imports)
	l.Imports = append(l.Imports, Import{s.name, s.binding == elf.STB_WEAK, s.object.name})
}
