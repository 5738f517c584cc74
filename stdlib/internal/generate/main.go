// Command generate writes the index of the standard library in the current folder.
package main

import (
	"log"
	"os"

	"github.com/goispc/goispc/stdlib/internal/index"
)

func main() {
	log.SetFlags(0)
	text, err := index.Build(os.DirFS("."))
	if err == nil {
		err = os.WriteFile("internal/index.txt", []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
