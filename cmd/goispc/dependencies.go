package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

// dependencyFlags ask for the list of files that a source includes.
type dependencyFlags struct {
	rule                           bool
	ruleFile, ruleTarget, listFile string
}

func (d *dependencyFlags) add(flags *pflag.FlagSet) {
	flags.BoolVarP(&d.rule, "make-rule", "M", false, "also print a make rule that names the included files")
	flags.StringVar(&d.ruleFile, "MF", "", "write that rule to this `file`")
	flags.StringVar(&d.ruleTarget, "MT", "", "make this `name` the target of that rule")
	flags.StringVar(&d.listFile, "MMM", "", "write the included files to this `file`, one a line")
}

func (d *dependencyFlags) wanted() bool { return d.rule || d.ruleFile != "" || d.listFile != "" }

func (d *dependencyFlags) files(source, outFile string, includes []string) []outputFile {
	inputs := includes
	if source != "-" {
		inputs = append([]string{source}, includes...)
	}
	var files []outputFile
	if d.listFile != "" {
		var list []byte
		for _, name := range inputs {
			list = append(list, name+"\n"...)
		}
		files = append(files, outputFile{d.listFile, list})
	}
	if d.rule || d.ruleFile != "" {
		if outFile == "" || outFile == "-" {
			outFile = strings.TrimSuffix(source, filepath.Ext(source)) + ".o"
		}
		files = append(files, outputFile{cmp.Or(d.ruleFile, "-"), makeRule(cmp.Or(d.ruleTarget, outFile), inputs)})
	}
	return files
}

func makeRule(target string, inputs []string) []byte {
	rule := makeName(target) + ":"
	for i, name := range inputs {
		if i > 0 {
			rule += " \\\n"
		}
		rule += " " + makeName(name)
	}
	return []byte(rule + "\n")
}

// makeEscapes are those that GNU make and Ninja both read. A character that has none, and could start
// a recipe or undo an escape, becomes a wildcard: make matches it, and Ninja builds the target again.
var makeEscapes = strings.NewReplacer(" ", `\ `, "#", `\#`, ":", `\:`, "$", "$$",
	";", "?", "|", "?", `\`, "?", "\t", "?", "\n", "?", "\r", "?")

func makeName(name string) string {
	drive := filepath.VolumeName(name) // whose colon both understand
	return filepath.ToSlash(drive) + makeEscapes.Replace(filepath.ToSlash(name[len(drive):]))
}
