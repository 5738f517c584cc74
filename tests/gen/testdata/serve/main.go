// Command serve calls the functions of a generated package for a test.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/fenced"

	"user/checked"
)

func main() {
	if want := os.Args[1]; checked.KernelISA() != want {
		log.Fatalf("the kernels use %s, want %s", checked.KernelISA(), want)
	}
	if err := fenced.ServeFunctions(os.Stdin, os.Stdout, run); err != nil {
		log.Fatal(err)
	}
}

func run(entry string, args []call.Arg) (printed string, err error) {
	if os.Stdout, err = os.CreateTemp(".", "printed"); err != nil {
		return "", err
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
		text, _ := os.ReadFile(os.Stdout.Name())
		printed = string(text)
		os.Stdout.Close()
		os.Remove(os.Stdout.Name())
	}()
	checked.Bindings[strings.ToLower(strings.ReplaceAll(entry, "_", ""))](args)()
	return "", nil
}
