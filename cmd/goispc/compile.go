package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/header"
	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/targets/llvm"
)

func (c *compileCommand) run(ctx context.Context, t *terminal, args []string) error {
	t.colour = t.colour || c.colour
	if c.quiet {
		t.err = io.Discard
	}
	options, err := c.options()
	switch {
	case err != nil:
		return err
	case c.version:
		_, err = fmt.Fprintln(t.out, versionLine())
		return err
	case c.supportMatrix:
		return listTargets(ctx, t, nil)
	case c.printTarget:
		return describeTargets(t.out, options.Targets)
	}
	file, err := onlySource(args)
	if err != nil {
		return err
	}
	if err := c.settle(t, &options); err != nil {
		return err
	}
	result, err := t.compile(ctx, file, options)
	if err != nil {
		return err
	}
	if err := c.inspection.print(t.err, result.Artifacts); err != nil {
		return err
	}
	return writeFiles(t.out, c.outputs(file, result), append(result.Dependencies, file))
}

// versionLine is read by build tools: CMake looks for "ISPC), X.Y.Z", and ispc-rs for the first X.Y.Z.
func versionLine() string {
	backEnd := "no libLLVM found"
	if library, err := llvm.Load(); err == nil {
		backEnd = "LLVM " + library.Version.String()
	}
	return fmt.Sprintf("goispc (compatible with ISPC), %d.%d.0 (goispc %s, %s)",
		goispc.CompatibleMajor, goispc.CompatibleMinor, goispc.Version, backEnd)
}

func onlySource(args []string) (string, error) {
	switch {
	case len(args) == 0:
		return "", errors.New(`no input file; "goispc --help" says how to give one`)
	case len(args) == 1:
		return args[0], nil
	case args[0] == "link":
		return "", errors.New(`"link" is not supported: use llvm-link on the output of --emit-llvm`)
	}
	if _, err := os.Stat(args[0]); err != nil && filepath.Ext(args[0]) == "" && args[0] != "-" {
		return "", fmt.Errorf(`%q is not a file; a command comes first, and "goispc --help" lists them`, args[0])
	}
	return "", fmt.Errorf("one file is compiled at a time, but there are %d: %s", len(args), strings.Join(args, " "))
}

// settle completes the options with what follows from several flags together.
func (c *compileCommand) settle(t *terminal, o *goispc.Options) error {
	o.Inspection = c.inspection.Inspection
	if err := c.settleOutput(t, o); err != nil {
		return err
	}
	if c.headerFile != "" {
		o.Header = &header.Options{Instrumented: o.Instrument}
		if c.noPragmaOnce {
			o.Header.GuardFor = c.headerFile
		}
	}
	if o.DWARFVersion != 0 {
		o.Debug = goispc.DebugFull
	}
	if c.stackProtector != "" {
		o.Attributes = map[string]string{c.stackProtector: ""}
	}
	for _, target := range o.Targets {
		target.OSVersion = c.darwinVersion
	}
	if c.intelSyntax && o.Output == goispc.Assembly {
		library, err := llvm.Load()
		if err != nil {
			return err
		}
		library.UseIntelSyntax()
	}
	return nil
}

func (c *compileCommand) settleOutput(t *terminal, o *goispc.Options) error {
	if o.Listing != preprocess.Code {
		o.Output = goispc.Preprocessed
	}
	switch {
	case o.Output == goispc.Preprocessed && c.headerFile != "":
		return errors.New("a header cannot be made with -E")
	case o.Output == goispc.Object && filepath.Ext(c.outFile) == ".hsaco":
		o.Output = goispc.CodeObject
	case c.outFile != "":
	case o.Output == goispc.Preprocessed || o.Output == goispc.IR:
		c.outFile = "-"
	case c.inspection.wanted():
		o.Output = goispc.IR
	case c.headerFile != "" || c.dependencies.wanted():
		o.Output = goispc.Checked
	case !o.NoWarnings:
		t.say(source.Warning, "there is neither -o nor -h, so the program is compiled and nothing is written")
	}
	if len(o.Targets) > 1 && (c.outFile == "-" || c.headerFile == "-") {
		return errors.New("several targets make several files, which cannot go to standard output; name a file with -o")
	}
	return nil
}

// outputs returns every file that the flags ask for.
func (c *compileCommand) outputs(file string, r *goispc.Result) []outputFile {
	var files []outputFile
	add := func(name, suffix string, data []byte) {
		if name != "" {
			files = append(files, outputFile{withSuffix(name, suffix), data})
		}
	}
	for _, a := range r.Artifacts {
		suffix := ""
		if len(r.Artifacts) > 1 {
			suffix = "_" + a.Target.ISA.Suffix()
		}
		add(c.outFile, suffix, a.Code)
		add(c.headerFile, suffix, []byte(a.Header))
	}
	if d := r.Dispatcher; d != nil {
		add(c.outFile, "", d.Code)
		add(c.headerFile, "", []byte(d.Header))
	}
	if c.timeTrace {
		files = append(files, outputFile{traceName(c.outFile), trace(r.Artifacts)})
	}
	return append(files, c.dependencies.files(file, c.outFile, r.Dependencies)...)
}

// withSuffix makes kernel_avx2.o of kernel.o. A device such as /dev/null keeps its name.
func withSuffix(name, suffix string) string {
	if isSpecialFile(name) {
		return name
	}
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension) + suffix + extension
}
