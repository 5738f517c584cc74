package goispc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/dispatch"
	"github.com/goispc/goispc/codegen/emit"
	"github.com/goispc/goispc/codegen/header"
	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/passes"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// Options say what to make of a source. The zero value asks for an optimized object for this machine.
type Options struct {
	// Targets defaults to the host. With several, symbols get a suffix and the result has a dispatcher.
	Targets []*targets.Target
	// Opt defaults to [opt.Default].
	Opt    *opt.Opt
	Output Output
	// Header asks for a C header, if it is not nil.
	Header *header.Options

	Preprocessor
	Language
	Code
	Warnings
	Inspection

	// Verify checks the IR after every pass. It is for those who work on the compiler.
	Verify bool
}

// An Output is the form of an artifact's code. Each one stops the compiler at its stage.
type Output uint8

// The outputs.
const (
	Object       Output = iota // ELF, Mach-O or COFF, as the target's operating system has it
	CodeObject                 // for AMDGPU: the object, linked by ld.lld into what a GPU's runtime loads
	Assembly                   // in the GNU assembler's syntax
	Bitcode                    // LLVM's, optimized
	LLVMText                   // the same as text
	IR                         // goispc's own IR after its passes, as text
	Checked                    // no code: the typed program, its header and its diagnostics
	Preprocessed               // the source text
)

// Preprocessor holds the options of the first stage.
type Preprocessor struct {
	Defines        []string // each NAME, NAME=VALUE or NAME(PARAMS)=VALUE
	IncludeDirs    []string
	NoPreprocessor bool               // the source is preprocessed already
	IgnoreErrors   bool               // a directive in error is passed over
	Listing        preprocess.Listing // what preprocessed output holds
}

// Language holds the options that change what a program may say.
type Language struct {
	NoStdlib       bool
	LLVMIntrinsics bool // a program may call @llvm.NAME
}

// Code holds the options of the object that are not optimizations.
type Code struct {
	Debug            Debug
	DWARFVersion     int  // 2 to 5, or 0 for the default
	Closed           bool // every symbol will be in the same image, so none needs a GOT
	Model            llvm.CodeModel
	FramePointer     bool
	FunctionSections bool
	DLLExport        bool // on Windows, public functions are exported from the DLL
	EntriesOnly      bool // an exported function has only its symbol for C
	HideMasked       bool // the same, but its own source may still call it
	Instrument       bool // the code calls ISPCInstrument
	HeapAlignment    int  // of what new returns; 0 for the default
	FrameSizes       bool // fill in Artifact.Frames
	// CheckBounds makes an access outside its array, or a division by zero, fail as an assertion does. Only
	// the exports are public then, and each takes more arguments, which [Artifact.Exports] lists: the size
	// in bytes of each array. The object is for this package's loader, and its level is at least 1.
	CheckBounds bool
	// Attributes are given to every LLVM function, as in [llvm.Job].
	Attributes map[string]string
}

// Debug says how much debug information an object has.
type Debug = emit.Debug

// The amounts of debug information.
const (
	NoDebug    = emit.DebugNone
	DebugLines = emit.DebugLines // line tables, with the same code as without
	DebugFull  = emit.DebugFull
)

// Warnings holds the options that choose among the diagnostics.
type Warnings struct {
	NoWarnings            bool
	NoPerformanceWarnings bool
	WarningsAreErrors     bool
	ErrorLimit            int // the most errors to report, or 0 for all
}

// Inspection holds the options that show the optimizer's work. They change no code.
type Inspection struct {
	Explain    bool     // fill in Artifact.Report
	PrintAfter []string // fill in Artifact.Snapshots for these of [passes.Names]
}

// ForLoading returns o as [LoadObjects] needs it. The output is an object, in ELF on every system,
// and has at least line tables, so that a fault names its line.
func (o Options) ForLoading() Options {
	o.Output, o.Debug, o.Targets = Object, max(o.Debug, DebugLines), o.ownTargets()
	for _, t := range o.Targets {
		if t.OS.Format() != targets.ELF {
			followLinux(t)
		}
	}
	return o
}

// reservedRegisters are the features that keep AArch64 code from the system's register and the goroutine's.
var reservedRegisters = []string{"reserve-x18", "reserve-x28"}

// followLinux makes the code for t follow Linux's conventions, in a form that Go can call on any system.
func followLinux(t *targets.Target) {
	if t.OS = targets.Linux; t.Arch == targets.AArch64 {
		t.Features = slices.Concat(t.Features, reservedRegisters)
	}
}

// ownTargets returns a copy of each target, or else the host.
func (o Options) ownTargets() []*targets.Target {
	if len(o.Targets) == 0 {
		return []*targets.Target{targets.Host()}
	}
	var list []*targets.Target
	for _, t := range o.Targets {
		list = append(list, new(*t))
	}
	return list
}

// completed returns o with its defaults filled in and its own copy of each target.
func (o Options) completed() (Options, error) {
	settings := opt.Default()
	if o.Opt != nil {
		settings = *o.Opt
	}
	if o.CheckBounds && settings.Level == 0 {
		settings.Level = 1 // Pointers are traced through registers, not through memory.
	}
	o.Opt, o.Targets = &settings, o.ownTargets()
	for _, t := range o.Targets {
		if settings.DisableZMM && t.Arch == targets.X86 {
			t.RegisterBits = min(t.RegisterBits, 256)
		}
	}
	if o.Output == Checked && o.Header != nil && o.Targets[0].Arch == targets.AMDGPU {
		o.Output = IR // a kernel's header tells what the passes have decided
	}
	return o, o.validate()
}

func (o Options) validate() error {
	for _, name := range o.PrintAfter {
		if !slices.Contains(passes.Names(), name) {
			return fmt.Errorf("there is no pass %q; there are: %s", name, strings.Join(passes.Names(), ", "))
		}
	}
	switch {
	case o.Opt.Level < 0 || o.Opt.Level > 3:
		return fmt.Errorf("optimization level %d is not 0, 1, 2 or 3", o.Opt.Level)
	case o.Output > Preprocessed:
		return fmt.Errorf("there is no output %d", o.Output)
	case o.Output == CodeObject && o.Targets[0].Arch != targets.AMDGPU:
		return fmt.Errorf("a code object (.hsaco) is for AMDGPU targets, and the target is %s", o.Targets[0])
	case o.CheckBounds && (o.Header != nil || o.Targets[0].Arch == targets.AMDGPU):
		return errors.New("code with bounds checks runs on a CPU, and has no C header")
	case o.CheckBounds && (o.Opt.FastMaskedVload || o.Opt.ForceAlignedMemory || o.Opt.Force32BitAddressing == opt.Addressing32):
		return errors.New("fast-masked-vload, force-aligned-memory and --addressing=32 are not safe on slices, so they do not go with bounds checks")
	case o.DWARFVersion != 0 && (o.DWARFVersion < 2 || o.DWARFVersion > 5):
		return fmt.Errorf("DWARF version %d is not 2, 3, 4 or 5", o.DWARFVersion)
	case o.HeapAlignment < 0 || o.HeapAlignment&(o.HeapAlignment-1) != 0:
		return fmt.Errorf("alignment %d is not a power of two", o.HeapAlignment)
	case len(o.Targets) > 1:
		return dispatch.Validate(o.Targets)
	}
	return nil
}

// llvmOutput returns what to ask of LLVM, if o gets that far.
func (o Output) llvmOutput() (llvm.Output, bool) {
	out, ok := map[Output]llvm.Output{Object: llvm.Object, CodeObject: llvm.Object, Assembly: llvm.Assembly, Bitcode: llvm.Bitcode, LLVMText: llvm.Text}[o]
	return out, ok
}
