package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc/frontend/source"
)

// maxResponseFiles stops response files that name one another.
const maxResponseFiles = 1000

// prepareArguments turns ispc's command line into one that pflag parses: it expands
// response files, appends the extra arguments, and respells long flags with one dash.
// What follows "--" belongs to a kernel, and stays as it is.
func prepareArguments(args []string, extra string, flags *pflag.FlagSet) ([]string, error) {
	var rest []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, rest = args[:i], args[i:]
	}
	args, err := expandResponseFiles(slices.Concat(args, splitArguments(extra)))
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(args); i++ {
		if err := refuse(args[i]); err != nil {
			return nil, err
		}
		args[i] = respell(args[i], flags)
		if takesNextArgument(args[i], flags) {
			i++
		}
	}
	return append(args, rest...), nil
}

func expandResponseFiles(args []string) ([]string, error) {
	for i, files := 0, 0; i < len(args); {
		name, isFile := strings.CutPrefix(args[i], "@")
		if !isFile {
			i++
			continue
		}
		if files++; files > maxResponseFiles {
			return nil, fmt.Errorf("more than %d response files: does %s include itself?", maxResponseFiles, name)
		}
		text, err := os.ReadFile(name)
		if err == nil {
			text, err = source.Decode(text)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read a response file: %w", err)
		}
		args = slices.Replace(args, i, i+1, splitArguments(string(text))...)
	}
	return args, nil
}

// splitArguments cuts text at white space outside quotes of either kind. A backslash
// escapes only a double quote, so that Windows paths pass unchanged.
func splitArguments(text string) []string {
	var args []string
	var arg []byte
	var quote byte // the one that is open
	started := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case strings.HasPrefix(text[i:], `\"`):
			arg, started = append(arg, '"'), true
			i++
		case quote == 0 && (c == '"' || c == '\''):
			quote, started = c, true
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0 || c > unicode.MaxASCII || !unicode.IsSpace(rune(c)):
			arg, started = append(arg, c), true
		case started:
			args, arg, started = append(args, string(arg)), nil, false
		}
	}
	if started {
		args = append(args, string(arg))
	}
	return args
}

// oneDashFlags are the long flags that ispc spells with one dash.
var oneDashFlags = []string{"MMM", "MF", "MT", "dD", "dM", "ffunction-sections", "fno-function-sections"}

func respell(arg string, flags *pflag.FlagSet) string {
	name, isFlag := strings.CutPrefix(arg, "-")
	switch {
	case arg == "-O":
		return "-O1"
	case isFlag && len(name) > 1 && flags.Lookup(name) != nil:
		return "-" + arg
	}
	return arg
}

// takesNextArgument reports whether arg is a flag whose value is the argument after it.
func takesNextArgument(arg string, flags *pflag.FlagSet) bool {
	var f *pflag.Flag
	if name, long := strings.CutPrefix(arg, "--"); long {
		f = flags.Lookup(name)
	} else if len(arg) == 2 && arg[0] == '-' {
		f = flags.ShorthandLookup(arg[1:])
	}
	return f != nil && f.NoOptDefVal == ""
}
