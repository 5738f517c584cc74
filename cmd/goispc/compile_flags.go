package main

import (
	"errors"
	"regexp"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// A compileCommand holds the flags of goispc without a subcommand.
type compileCommand struct {
	*compilerFlags
	outFile, headerFile string
	noPragmaOnce        bool
	intelSyntax         bool
	timeTrace           bool
	darwinVersion       string
	stackProtector      string
	dependencies        dependencyFlags
	inspection          inspectionFlags

	version, supportMatrix, printTarget bool
	quiet, colour                       bool
}

func setupCompile(flags *pflag.FlagSet) action {
	c := &compileCommand{compilerFlags: addCompilerFlags(flags)}
	flags.BoolVar(&c.quiet, "quiet", false, "show no diagnostics at all")
	flags.BoolVar(&c.colour, "colored-output", false, "colour diagnostics even when not on a terminal")
	accepted(flags, "nowrap", "do not break the lines of diagnostics (default)")
	c.addOutputFlags(flags)
	c.dependencies.add(flags)
	c.addObjectFlags(flags)
	c.addPlatformFlags(flags)
	c.inspection.add(flags)
	flags.BoolVarP(&c.version, "version", "v", false, "print the versions of the language, goispc and LLVM")
	flags.BoolVar(&c.supportMatrix, "support-matrix", false, "list the targets")
	flags.BoolVar(&c.printTarget, "print-target", false, "describe the chosen targets")
	return c.run
}

func (c *compileCommand) addOutputFlags(flags *pflag.FlagSet) {
	s := &c.settings
	flags.StringVarP(&c.outFile, "outfile", "o", "", "write the output to this `file`, or to standard output for -")
	flags.StringVarP(&c.headerFile, "header-outfile", "h", "", "write a C header to this `file`")
	flags.BoolVar(&c.noPragmaOnce, "no-pragma-once", false, "give the header an include guard instead")
	sets(flags, &s.Output, goispc.Object, "emit-obj", "", "the output is an object (default)")
	sets(flags, &s.Output, goispc.Assembly, "emit-asm", "", "the output is assembly")
	sets(flags, &s.Output, goispc.Bitcode, "emit-llvm", "", "the output is LLVM bitcode")
	sets(flags, &s.Output, goispc.LLVMText, "emit-llvm-text", "", "the output is LLVM IR as text")
	sets(flags, &s.Output, goispc.IR, "emit-ir", "", "the output is goispc's own IR")
	sets(flags, &s.Output, goispc.Preprocessed, "preprocess", "E", "the output is the preprocessed source")
	sets(flags, &s.Listing, preprocess.CodeAndMacros, "dD", "", "with -E, keep the definitions of macros")
	sets(flags, &s.Listing, preprocess.Macros, "dM", "", "with -E, print only the definitions of macros")
	flags.BoolVar(&s.IgnoreErrors, "ignore-preprocessor-errors", false, "pass over directives that are in error")
	parsed(flags, &c.intelSyntax, "x86-asm-syntax", "the `dialect` of assembly: att or intel",
		oneOf(map[string]bool{"att": false, "intel": true}))
	flags.BoolVar(&c.timeTrace, "time-trace", false, "write the time of each stage to the output's name with .json, in Chrome's trace format")
}

func (c *compileCommand) addObjectFlags(flags *pflag.FlagSet) {
	s := &c.settings
	sets(flags, &s.Debug, goispc.DebugFull, "debug-info", "g", "add debug information")
	flags.IntVar(&s.DWARFVersion, "dwarf-version", 0, "add debug information in this `version` of DWARF, 2 to 5")
	flags.BoolVar(&s.FramePointer, "no-omit-frame-pointer", false, "keep frame pointers, for profilers")
	flags.BoolVar(&s.Instrument, "instrument", false, "call ISPCInstrument at branches, loops and calls")
	accepted(flags, "pic", "make position-independent code (always so)")
	accepted(flags, "PIC", "the same as --pic")
	accepted(flags, "include-float16-conversions", "convert float16 without a run-time library (always so)")
	parsed(flags, &s.Model, "mcmodel", "the code `model`: small or large",
		oneOf(map[string]llvm.CodeModel{"small": llvm.DefaultModel, "large": llvm.LargeModel}))
	sets(flags, &s.FunctionSections, true, "ffunction-sections", "", "put each function in its own section")
	sets(flags, &s.FunctionSections, false, "fno-function-sections", "", "put all functions in one section (default)")
	sets(flags, &s.EntriesOnly, false, "internal-export-functions", "", "other ispc files can call exported functions (default)")
	sets(flags, &s.EntriesOnly, true, "no-internal-export-functions", "", "only C can call exported functions")
	parsed(flags, &c.stackProtector, "stack-protector", "guard stack frames, at this `level`: none, on, strong or all",
		oneOf(map[string]string{"none": "", "on": "ssp", "strong": "sspstrong", "all": "sspreq"}))
	flags.Lookup("stack-protector").NoOptDefVal = "on"
}

func (c *compileCommand) addPlatformFlags(flags *pflag.FlagSet) {
	parsed(flags, &c.request.OS, "target-os",
		"the operating `system`: linux, custom_linux, freebsd, android, ps4, ps5, macos, ios or windows", targets.ParseOS)
	c.darwinVersion = "11.0"
	parsed(flags, &c.darwinVersion, "darwin-version-min", "the oldest `version` of macOS or iOS to run on (default 11.0)", parseDarwinVersion)
	flags.BoolVar(&c.settings.DLLExport, "dllexport", false, "on Windows, export public functions from the DLL")
	accepted(flags, "no-vectorcall", "on Windows, use the default calling convention (default)")
}

func parseDarwinVersion(text string) (string, error) {
	if !regexp.MustCompile(`^(\d+(\.\d+){0,2})?$`).MatchString(text) {
		return "", errors.New("write it as MAJOR.MINOR")
	}
	return text, nil
}
