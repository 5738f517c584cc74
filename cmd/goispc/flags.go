package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

// compilerFlags are the flags of every command that compiles.
type compilerFlags struct {
	settings    goispc.Options
	opt         opt.Opt
	targetNames []string
	request     targets.Request
}

func addCompilerFlags(flags *pflag.FlagSet) *compilerFlags {
	f := &compilerFlags{opt: opt.Default()}
	f.addTargetFlags(flags)
	f.addLanguageFlags(flags)
	f.addOptimizerFlags(flags)
	f.addWarningFlags(flags)
	return f
}

func (f *compilerFlags) addTargetFlags(flags *pflag.FlagSet) {
	parsed(flags, &f.targetNames, "target", "compile for these `targets`, separated by commas (default: the host)",
		func(list string) ([]string, error) { return strings.Split(list, ","), nil })
	parsed(flags, &f.request.Arch, "arch", "the `architecture`: x86-64, aarch64 or amdgcn", targets.ParseArch)
	flags.StringVar(&f.request.CPU, "cpu", "", "tune for this `processor`; alone, it also picks the target")
	flags.StringVar(&f.request.CPU, "device", "", "the same as --cpu `processor`")
}

func (f *compilerFlags) addLanguageFlags(flags *pflag.FlagSet) {
	s := &f.settings
	flags.StringArrayVarP(&s.Defines, "define", "D", nil, "define a `macro`, as NAME or NAME=VALUE")
	flags.StringArrayVarP(&s.IncludeDirs, "include-dir", "I", nil, "search this `directory` for included files")
	flags.BoolVar(&s.NoStdlib, "nostdlib", false, "leave out the standard library")
	flags.BoolVar(&s.NoPreprocessor, "nocpp", false, "do not run the preprocessor")
	flags.BoolVar(&s.LLVMIntrinsics, "enable-llvm-intrinsics", false, "allow calls of @llvm.NAME")
	sets(flags, &f.opt.WrapSignedInt, true, "wrap-signed-int", "", "signed overflow wraps")
	sets(flags, &f.opt.WrapSignedInt, false, "no-wrap-signed-int", "", "signed overflow is undefined (default)")
}

func (f *compilerFlags) addOptimizerFlags(flags *pflag.FlagSet) {
	flags.IntVarP(&f.opt.Level, "optimize", "O", f.opt.Level, "the `level`: 0 for none, 1 for size, 2 or 3 for speed")
	flags.Func("opt", "turn on an optimization `switch`", func(name string) error {
		if strings.HasPrefix(name, "disable-apx") { // No target uses APX.
			return nil
		}
		return f.opt.Set(name)
	})
	parsed(flags, &f.opt.Force32BitAddressing, "addressing", "make all varying offsets 32 or 64 `bits` (default: 32 where that is safe)",
		oneOf(map[string]opt.Addressing{"32": opt.Addressing32, "64": opt.Addressing64}))
	parsed(flags, &f.opt.MathLib, "math-lib", "the maths `library`: default, fast or system", parseMathLib)
	flags.IntVar(&f.settings.HeapAlignment, "force-alignment", 0, "align what new returns to this many `bytes`")
}

func parseMathLib(name string) (opt.MathLib, error) {
	if name == "svml" {
		return 0, errors.New("SVML is not supported; the default library is vectorized")
	}
	return oneOf(map[string]opt.MathLib{"default": opt.MathDefault, "fast": opt.MathFast, "system": opt.MathSystem})(name)
}

func (f *compilerFlags) addWarningFlags(flags *pflag.FlagSet) {
	w := &f.settings.Warnings
	flags.BoolVar(&w.WarningsAreErrors, "werror", false, "treat warnings as errors")
	flags.BoolVar(&w.NoWarnings, "woff", false, "show no warnings")
	flags.BoolVar(&w.NoPerformanceWarnings, "wno-perf", false, "show no performance warnings")
	flags.IntVar(&w.ErrorLimit, "error-limit", 0, "show at most this `number` of errors")
}

// options returns what the parsed flags ask for.
func (f *compilerFlags) options() (goispc.Options, error) {
	options, settings := f.settings, f.opt
	options.Opt = &settings
	names := f.targetNames
	if names == nil {
		names = []string{""}
	}
	for _, name := range names {
		request := f.request
		request.Name = name
		t, err := targets.Select(request)
		if err != nil {
			return options, err
		}
		options.Targets = append(options.Targets, t)
	}
	return options, nil
}
