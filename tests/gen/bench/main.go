// Command bench times generated packages against plain Go loops:
//
//	go run ./tests/gen/bench [-only NAME,...] [-time DURATION]
//
// It generates the core kernels in a module of their own, with and without bounds checks,
// and runs the program in ../testdata/speed there. GOISPC_ISA caps the instruction set.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/tests/gen"
	"github.com/goispc/goispc/tests/kernels"
)

func main() {
	only := flag.String("only", "", "the kernels to time, with commas between, beside dot and saxpy")
	duration := flag.String("time", "200ms", "how long to time each kernel at each size; 0 only checks the answers")
	keep := flag.String("keep", "", "build in this new directory, and run nothing: the program is speed.exe there")
	flag.Parse()
	list := slices.DeleteFunc(kernels.Core(), func(k kernels.Kernel) bool {
		return *only != "" && !slices.Contains(strings.Split(*only+",dot,saxpy", ","), k.Name)
	})
	if err := run(list, *duration, *keep); err != nil {
		log.Fatal(err)
	}
}

func run(list []kernels.Kernel, duration, keep string) (err error) {
	dir := keep
	if keep != "" {
		err = os.Mkdir(dir, 0o777)
	} else if dir, err = os.MkdirTemp("", "bench"); err == nil {
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	if err == nil {
		err = build(dir, list)
	}
	if err != nil || keep != "" {
		return err
	}
	speed := exec.CommandContext(context.Background(), filepath.Join(dir, "speed.exe"), "-time", duration)
	speed.Stdout, speed.Stderr = os.Stdout, os.Stderr
	return speed.Run()
}

func build(dir string, list []kernels.Kernel) error {
	m, err := gen.NewModule(dir, "speed")
	if err != nil {
		return err
	}
	for _, name := range []string{"checked", "unchecked"} {
		if err := m.Generate(name, gen.Sources(list), goispc.Options{}, name == "unchecked"); err != nil {
			return err
		}
		if err := m.Bind(name); err != nil {
			return err
		}
	}
	if err := m.Generate("extra", []goispc.Source{goispc.FromFile(filepath.Join(dir, "speed", "extra.ispc"))}, goispc.Options{}, false); err != nil {
		return err
	}
	_, err = m.Go([]string{"GOEXPERIMENT=simd"}, "build", "-o", "speed.exe", "./speed")
	return err
}
