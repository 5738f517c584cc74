// Serve runs objects for a test in another process. Built for arm64, it runs NEON code under an emulator.
package main

import (
	"log"
	"os"

	"github.com/goispc/goispc/tests/fenced"
)

func main() {
	if err := fenced.Serve(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
