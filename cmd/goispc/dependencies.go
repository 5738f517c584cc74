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

// makeRule escapes names as GNU make and Ninja read them. Neither has a way to write a
// line break, which becomes a wildcard so that it cannot start a recipe.
func makeRule(target string, inputs []string) []byte {
	escape := strings.NewReplacer(" ", `\ `, "\t", "\\\t", "#", `\#`, "$", "$$", ";", `\;`, "\n", "?", "\r", "?",
		`:\`, `:\`, ":/", ":/", ":", `\:`).Replace // A drive letter's colon is understood.
	rule := escape(target) + ":"
	for i, name := range inputs {
		if i > 0 {
			rule += " \\\n"
		}
		rule += " " + escape(name)
	}
	return []byte(rule + "\n")
}
