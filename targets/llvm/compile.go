package llvm

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"strings"
	"unsafe"

	"github.com/goispc/goispc/targets"
)

// An Output is a form in which a module leaves LLVM.
type Output uint8

// The outputs.
const (
	Object Output = iota
	Assembly
	Bitcode
	Text // LLVM IR, after the passes
)

// A CodeModel bounds the distance between code and data. Its values are the C API's.
type CodeModel int32

// The code models.
const (
	DefaultModel CodeModel = 0 // 2 GB
	TinyModel    CodeModel = 2 // 1 MiB, without adrp; only for AArch64 ELF
	LargeModel   CodeModel = 6
)

// A Job says what to make of a module. Code is always position-independent.
type Job struct {
	Target *targets.Target
	Output Output
	Level  int  // 0 to 3, as in opt.Opt
	Unroll bool // LLVM may unroll loops
	Model  CodeModel

	Passes           string            // replaces the level's pipeline, if not empty
	Attributes       map[string]string // for every function that the module defines; a keyword such as noredzone has no value
	FunctionSections bool              // each function gets a section of its own
	FrameSizes       bool              // fill in Result.Frames
}

// A Result is a compiled module.
type Result struct {
	Data     []byte
	Warnings []string
	// Frames holds the bytes of stack of each function that has a frame. They leave out the return
	// address on x86, realignment, the red zone, dynamic allocas and arguments pushed for a call.
	Frames map[string]int
}

// Compile optimizes a module of LLVM IR text and writes it out. The module
// needs no triple or data layout: both come from the job's target.
func Compile(text string, job Job) (*Result, error) {
	l, err := Load()
	if err != nil {
		return nil, err
	}
	return l.Compile(text, job)
}

// An Error is LLVM's refusal of a module.
type Error struct{ Message string }

func (e *Error) Error() string { return "LLVM: " + strings.TrimSpace(e.Message) }

// A compilation is the state of one call of Compile.
type compilation struct {
	*api
	Job
	context contextRef
	machine machineRef
	module  moduleRef
	result  Result
	errors  []string // from the diagnostic handler; the call that met them still reports success
}

// Compile is the package's [Compile] with a particular library.
func (l *Library) Compile(text string, job Job) (result *Result, err error) {
	target, err := l.target(job.Target)
	if err != nil {
		return nil, err
	}
	job.Passes = cmp.Or(job.Passes, pipeline(job.Target, job.Level))
	c := &compilation{api: &l.c, Job: job, result: Result{Frames: map[string]int{}}}
	var pins runtime.Pinner
	pins.Pin(c)
	defer pins.Unpin()
	defer func() {
		switch p := recover().(type) {
		case nil:
		case fatalError: // The context is in no state to be disposed of, and is abandoned.
			result, err = nil, &Error{string(p)}
		default:
			panic(p)
		}
	}()

	c.begin(target, l.diagnosticHandler)
	err = c.run(text)
	c.ContextDispose(c.context) // and the module with it
	c.DisposeTargetMachine(c.machine)
	if err != nil {
		return nil, &Error{err.Error()}
	}
	return &c.result, nil
}

func (c *compilation) begin(target targetRef, diagnosticHandler uintptr) {
	const relocationPIC = 2
	t, level := c.Target, [...]int32{0, 2, 3, 3}[c.Level]
	c.machine = c.CreateTargetMachine(target, t.Triple(), t.CPU, t.FeatureString(), level, relocationPIC, int32(c.Model))
	c.context = c.ContextCreate()
	c.ContextSetDiagnosticHandler(c.context, diagnosticHandler, unsafe.Pointer(c))
	if c.ContextSetOpaquePointers != nil {
		c.ContextSetOpaquePointers(c.context, 1)
	}
}

func (c *compilation) run(text string) error {
	if err := c.parse(text); err != nil {
		return err
	}
	for _, step := range []func() error{c.verify, c.prepareFunctions, c.optimize, c.write} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(c.errors) > 0 {
		return errors.New(strings.Join(c.errors, "\n"))
	}
	return nil
}

func (c *compilation) parse(text string) error {
	// The parser takes default alignments from the layout, so it must be in the
	// text. It shares the first line, which keeps the numbers of the others.
	layout := c.CreateTargetDataLayout(c.machine)
	text = fmt.Sprintf("target datalayout = %q target triple = %q %s",
		c.takeMessage(c.CopyStringRepOfTargetData(layout)), c.Target.Triple(), text)
	c.DisposeTargetData(layout)

	buffer := c.CreateMemoryBufferWithMemoryRangeCopy(unsafe.StringData(text), uintptr(len(text)), "goispc")
	var message *byte
	if c.ParseIRInContext(c.context, buffer, &c.module, &message) != 0 { // frees the buffer
		return errors.New(c.takeMessage(message))
	}
	return nil
}

func (c *compilation) verify() error {
	const returnStatus = 2
	var message *byte
	broken := c.VerifyModule(c.module, returnStatus, &message) != 0
	if text := c.takeMessage(message); broken {
		return errors.New(text)
	}
	return nil
}

func (c *compilation) functions() iter.Seq[valueRef] {
	return func(yield func(valueRef) bool) {
		for f := c.GetFirstFunction(c.module); f != 0 && yield(f); {
			f = c.GetNextFunction(f)
		}
	}
}

// prepareFunctions applies the job's settings to definitions, and refuses an
// unknown intrinsic, which LLVM would take for an external function.
func (c *compilation) prepareFunctions() error {
	sectionPrefix := map[targets.Format]string{targets.ELF: ".text.", targets.COFF: ".text$"}[c.Target.OS.Format()]
	for f := range c.functions() {
		if c.IsDeclaration(f) != 0 {
			if name := c.name(f); strings.HasPrefix(name, "llvm.") && c.GetIntrinsicID(f) == 0 {
				return fmt.Errorf("there is no intrinsic %q", name)
			}
			continue
		}
		for key, value := range c.Attributes {
			c.addAttribute(f, key, value)
		}
		if c.FrameSizes {
			c.addAttribute(f, "warn-stack-size", "0")
		}
		if c.FunctionSections && sectionPrefix != "" { // A Mach-O linker splits sections by itself.
			c.SetSection(f, sectionPrefix+c.name(f))
		}
	}
	return nil
}

func (c *compilation) addAttribute(f valueRef, key, value string) {
	const functionIndex = ^uint32(0)
	if kind := c.GetEnumAttributeKindForName(key, uintptr(len(key))); kind != 0 {
		c.AddAttributeAtIndex(f, functionIndex, c.CreateEnumAttribute(c.context, kind, 0))
	} else {
		c.AddTargetDependentFunctionAttr(f, key, value)
	}
}

func (c *compilation) optimize() error {
	options := c.CreatePassBuilderOptions()
	defer c.DisposePassBuilderOptions(options)
	c.PassBuilderOptionsSetLoopUnrolling(options, cBool(c.Unroll))
	c.PassBuilderOptionsSetLoopInterleaving(options, cBool(c.Unroll))
	c.PassBuilderOptionsSetLoopVectorization(options, cBool(c.Level >= 2))
	if failure := c.RunPasses(c.module, c.Passes, c.machine, options); failure != 0 {
		message := c.GetErrorMessage(failure)
		defer c.DisposeErrorMessage(message)
		return errors.New(goString(message))
	}
	return nil
}

func (c *compilation) write() error {
	switch c.Output {
	case Text:
		c.result.Data = []byte(c.takeMessage(c.PrintModuleToString(c.module)))
	case Bitcode:
		c.result.Data = c.takeBuffer(c.WriteBitcodeToMemoryBuffer(c.module))
	default:
		var message *byte
		var buffer bufferRef
		failed := c.TargetMachineEmitToMemoryBuffer(c.machine, c.module, cBool(c.Output == Object), &message, &buffer) != 0
		c.result.Data = c.takeBuffer(buffer)
		if failed {
			return errors.New(c.takeMessage(message))
		}
	}
	return nil
}
