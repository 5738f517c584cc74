package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/goispc/goispc/tests/kernels"
)

const oneLine = "export void twice(uniform float a[], uniform int n) { foreach (i = 0 ... n) a[i] *= 2; }\n"

// compileTimes prints how long the commands take, as whole processes, over a kernel of one line and over those of the list.
func (b *bench) compileTimes(list []kernels.Kernel, commands ...string) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var sources []string
	for _, k := range list {
		sources = append(sources, k.Source())
	}
	printRow(b.target.Name, []string{"ms", "vs ispc"}[:len(commands)])
	for i, sources := range [][]string{{oneLine}, sources} {
		figures := make([]float64, len(commands))
		for _, source := range sources {
			times, err := b.timeCommands(dir, source, commands)
			if err != nil {
				return err
			}
			for k, t := range times {
				figures[k] += t.Seconds() * 1000
			}
		}
		cells := []string{fmt.Sprintf("%.1f", figures[0])}
		for _, other := range figures[1:] {
			cells = append(cells, fmt.Sprintf("%.2fx", other/figures[0]))
		}
		printRow([]string{"one line", fmt.Sprint(len(list), " kernels")}[i], cells)
	}
	return nil
}

// timeCommands has the compilers take turns, and returns the least time of each.
func (b *bench) timeCommands(dir, source string, commands []string) ([]time.Duration, error) {
	const turns = 5
	path := filepath.Join(dir, "kernel.ispc")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		return nil, err
	}
	best := make([]time.Duration, len(commands))
	for turn := range turns {
		for k, command := range commands {
			start := time.Now()
			output, err := exec.CommandContext(context.Background(), command, "--target="+b.target.Name, path, "-o", path+".o").CombinedOutput()
			if err != nil {
				return nil, fmt.Errorf("%s: %w\n%s", command, err, output)
			}
			if elapsed := time.Since(start); turn == 0 || elapsed < best[k] {
				best[k] = elapsed
			}
		}
	}
	return best, nil
}
