package llvm

import "unsafe"

// The opaque handles of the C API.
type (
	contextRef    uintptr
	moduleRef     uintptr
	typeRef       uintptr
	valueRef      uintptr
	bufferRef     uintptr
	targetRef     uintptr
	machineRef    uintptr
	layoutRef     uintptr
	optionsRef    uintptr
	errorRef      uintptr
	attributeRef  uintptr
	diagnosticRef uintptr
	disasmRef     uintptr
)

// api is the part of the C API that goispc uses. Each field is bound to the
// function of its name with "LLVM" in front; an optional one may stay nil.
type api struct {
	GetVersion               func(major, minor, patch *uint32) `optional:"from LLVM 16"`
	ContextSetOpaquePointers func(contextRef, int32)           `optional:"in LLVM 15 and 16"`
	InstallFatalErrorHandler func(handler uintptr)
	ParseCommandLineOptions  func(argc int32, argv **byte, overview string)
	DisposeMessage           func(*byte)
	GetErrorMessage          func(errorRef) *byte
	DisposeErrorMessage      func(*byte)

	ContextCreate               func() contextRef
	ContextDispose              func(contextRef)
	ContextSetDiagnosticHandler func(c contextRef, handler uintptr, state unsafe.Pointer)
	GetDiagInfoSeverity         func(diagnosticRef) int32
	GetDiagInfoDescription      func(diagnosticRef) *byte

	CreateMemoryBufferWithMemoryRangeCopy func(data *byte, size uintptr, name string) bufferRef
	GetBufferStart                        func(bufferRef) *byte
	GetBufferSize                         func(bufferRef) uintptr
	DisposeMemoryBuffer                   func(bufferRef)

	ParseIRInContext               func(contextRef, bufferRef, *moduleRef, **byte) int32
	VerifyModule                   func(m moduleRef, action int32, message **byte) int32
	PrintModuleToString            func(moduleRef) *byte
	WriteBitcodeToMemoryBuffer     func(moduleRef) bufferRef
	GetFirstFunction               func(moduleRef) valueRef
	GetNextFunction                func(valueRef) valueRef
	GetValueName2                  func(v valueRef, size *uintptr) *byte
	GetIntrinsicID                 func(valueRef) uint32
	IsDeclaration                  func(valueRef) int32
	SetSection                     func(valueRef, string)
	AddTargetDependentFunctionAttr func(f valueRef, key, value string)
	GetEnumAttributeKindForName    func(name string, size uintptr) uint32
	CreateEnumAttribute            func(c contextRef, kind uint32, value uint64) attributeRef
	AddAttributeAtIndex            func(f valueRef, index uint32, a attributeRef)

	LookupIntrinsicID     func(name string, size uintptr) uint32
	IntrinsicIsOverloaded func(id uint32) int32
	IntrinsicGetType      func(c contextRef, id uint32, overloads *typeRef, count uintptr) typeRef
	PrintTypeToString     func(typeRef) *byte

	GetTargetFromTriple             func(triple string, t *targetRef, message **byte) int32
	CreateTargetMachine             func(t targetRef, triple, cpu, features string, level, relocation, model int32) machineRef
	DisposeTargetMachine            func(machineRef)
	CreateTargetDataLayout          func(machineRef) layoutRef
	CopyStringRepOfTargetData       func(layoutRef) *byte
	DisposeTargetData               func(layoutRef)
	TargetMachineEmitToMemoryBuffer func(t machineRef, m moduleRef, kind int32, message **byte, out *bufferRef) int32

	CreatePassBuilderOptions               func() optionsRef
	DisposePassBuilderOptions              func(optionsRef)
	PassBuilderOptionsSetLoopUnrolling     func(optionsRef, int32)
	PassBuilderOptionsSetLoopInterleaving  func(optionsRef, int32)
	PassBuilderOptionsSetLoopVectorization func(optionsRef, int32)
	RunPasses                              func(moduleRef, string, machineRef, optionsRef) errorRef

	CreateDisasmCPUFeatures func(triple, cpu, features string, info uintptr, tag int32, operands, symbols uintptr) disasmRef
	DisasmInstruction       func(d disasmRef, code *byte, size, address uint64, out *byte, outSize uintptr) uintptr
	DisasmDispose           func(disasmRef)
}

// goString copies a C string.
func goString(p *byte) string {
	if p == nil {
		return ""
	}
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}

// takeMessage copies and frees a string that LLVM allocated.
func (c *api) takeMessage(p *byte) string {
	defer c.DisposeMessage(p)
	return goString(p)
}

// takeBuffer copies and frees a memory buffer.
func (c *api) takeBuffer(b bufferRef) []byte {
	defer c.DisposeMemoryBuffer(b)
	return append([]byte(nil), unsafe.Slice(c.GetBufferStart(b), c.GetBufferSize(b))...)
}

func (c *api) name(v valueRef) string {
	var size uintptr
	p := c.GetValueName2(v, &size)
	return string(unsafe.Slice(p, size))
}

func cBool(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
