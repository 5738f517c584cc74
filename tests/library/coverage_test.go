package library

import (
	"os"
	"strings"
	"testing"
)

func TestEveryFunctionHasAWorkload(t *testing.T) {
	covered := map[string]bool{"fastmath": true} // it would change the arithmetic of the workloads after it
	for _, s := range sections {
		for _, f := range s.families {
			for name := range strings.FieldsSeq(f.names) {
				function, _, _ := strings.Cut(name, "/")
				covered[function] = true
			}
		}
	}
	index, err := os.ReadFile("../../stdlib/internal/index.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(index)) {
		name, rest, _ := strings.Cut(line, "\t")
		if strings.HasPrefix(rest, "value") && !strings.HasPrefix(name, "__") && !covered[name] {
			t.Errorf("the benchmark does not time %s", name)
			covered[name] = true
		}
	}
}
