package goispc

import (
	"errors"
	"os"
	"slices"

	"github.com/goispc/goispc/codegen/dispatch"
	"github.com/goispc/goispc/codegen/emit"
	"github.com/goispc/goispc/codegen/header"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/codegen/lower"
	"github.com/goispc/goispc/frontend/check"
	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/passes"
	"github.com/goispc/goispc/stdlib"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
	"github.com/goispc/goispc/types"
)

// A stage is one step of a build. It reports the program's faults to the
// build's log, and returns an error only for a fault of the surroundings.
type stage struct {
	name  string
	run   func(*build) error
	makes []Output // the outputs that are complete after it
}

// stages is the way from source to object.
var stages = []stage{
	{"preprocess", (*build).preprocess, []Output{Preprocessed}},
	{"parse", (*build).parse, nil},
	{"check", (*build).check, []Output{Checked}},
	{"lower", (*build).lower, nil},
	{"optimize", (*build).optimize, []Output{IR}},
	{"emit", (*build).emit, nil},
	{"llvm", (*build).generate, []Output{Object, Assembly, Bitcode, LLVMText}},
	{"lld", (*build).linkCodeObject, []Output{CodeObject}},
}

// carried is what one stage hands to the next, and no artifact keeps.
type carried struct {
	text    preprocess.Result
	library interface { // nil without the standard library
		syntax.Names
		check.Library
	}
	tree     *syntax.File
	llvmText string

	// For a Go package:
	unchecked      map[string]bool // the exports that opt out of bounds checks
	midway         func(*ir.Module)
	stackAlignment int
}

func (b *build) preprocess() error {
	config := preprocess.Config{
		Files: b.source.files, IncludeDirs: b.IncludeDirs, Headers: stdlib.Headers(), Macros: b.macros(),
		Disabled: b.NoPreprocessor, IgnoreErrors: b.IgnoreErrors,
	}
	if b.Output != Preprocessed {
		b.text = *preprocess.Run(b.source.name, b.source.text, config, b.out.Files, &b.log)
		return nil
	}
	code, result := preprocess.Text(b.Listing, b.source.name, b.source.text, config, b.out.Files, &b.log)
	b.out.Code, b.text = code, *result
	return nil
}

func (b *build) parse() error {
	if !b.NoStdlib {
		b.library = stdlib.New(b.out.Files, &b.log)
	}
	b.tree = syntax.Parse(b.text.Tokens, b.library, &b.log)
	return nil
}

func (b *build) check() error {
	t := b.out.Target
	config := check.Config{
		Layout: types.Layout{Lanes: t.Width, LaneBits: t.ElementBits}, MaskBits: t.MaskBits,
		Constants: libraryConstants(t, b.Opt), Library: b.library,
		Addressing64: b.Opt.Force32BitAddressing == opt.Addressing64, NoInternalExports: b.EntriesOnly,
	}
	if b.LLVMIntrinsics {
		config.Intrinsic = intrinsics{t}.signature
	}
	b.out.Program = check.Check(b.tree, config, &b.log)
	if t.Arch == targets.AMDGPU && b.out.Program != nil {
		exportTasks(b.out.Program) // The header waits for the passes, which decide how kernels are launched.
	} else if b.Header != nil && b.out.Program != nil {
		b.out.Header = header.Write(*b.Header, b.out.Program)
	}
	return nil
}

func (b *build) lower() error {
	b.out.IR = lower.Program(b.out.Program, lower.Config{
		Target: b.out.Target, Opt: *b.Opt, Files: b.out.Files, Log: &b.log,
		HeapAlignment: b.HeapAlignment, Instrument: b.Instrument, HideMasked: b.HideMasked,
	})
	if len(b.Targets) > 1 {
		dispatch.Specialize(b.out.IR, b.out.Program, b.out.Target, b.Targets, &b.log)
	}
	return nil
}

func (b *build) optimize() error {
	if b.Explain {
		b.out.Report = new(passes.Report)
	}
	passes.Run(b.out.IR, passes.Config{
		Target: b.out.Target, Opt: *b.Opt, Log: &b.log, Verify: b.Verify, Report: b.out.Report, After: b.snapshot,
		Checks: b.checks(), Midway: b.midway,
	})
	if b.Header != nil && b.out.Target.Arch == targets.AMDGPU && b.log.Errors() == 0 {
		b.out.Header = header.WriteKernels(*b.Header, b.out.Program, b.out.IR)
	}
	if b.Output == IR {
		b.out.Code = []byte(b.out.IR.String())
	}
	return nil
}

func (b *build) snapshot(pass string, f *ir.Func) {
	if slices.Contains(b.PrintAfter, pass) && !f.Has(ir.Library) {
		b.out.Snapshots = append(b.out.Snapshots, Snapshot{pass, f.String()})
	}
}

func (b *build) emit() error {
	library, err := llvm.Load()
	if err != nil {
		return err
	}
	options := emit.Options{
		Target: b.out.Target, Opt: *b.Opt, LLVM: int(library.Version.Major), Source: b.source.name, Files: b.out.Files,
		Debug: b.Debug, DWARFVersion: b.DWARFVersion, StackAlignment: b.stackAlignment,
		FramePointer: b.FramePointer, DLLExport: b.DLLExport, Closed: b.Closed, Assembly: b.signatureSection(),
	}
	if b.Debug != NoDebug {
		options.Directory, _ = os.Getwd() // Without it, a debugger looks for sources in its own.
	}
	b.llvmText, err = emit.Module(b.out.IR, options)
	if refusal, ok := errors.AsType[*emit.Error](err); ok {
		b.log.Errorf(source.At(refusal.Pos), "%s", refusal.Message)
		return nil
	}
	return err
}

func (b *build) generate() error {
	output, _ := b.Output.llvmOutput()
	result, err := llvm.Compile(b.llvmText, llvm.Job{
		Target: b.out.Target, Output: output, Level: b.Opt.Level, Unroll: b.Opt.UnrollLoops, Model: b.Model,
		Attributes: b.Attributes, FunctionSections: b.FunctionSections, FrameSizes: b.FrameSizes,
	})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		b.log.Warnf(source.Span{}, "LLVM: %s", warning)
	}
	b.out.Code, b.out.Frames = result.Data, result.Frames
	return nil
}

func (b *build) linkCodeObject() (err error) {
	b.out.Code, err = hsaco.Link(b.out.Code)
	return err
}
