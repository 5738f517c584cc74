package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// Whatever an included file is called, make must see that it is newer than the target, and run the user's recipe alone.
func TestMakeReadsAnyName(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil || runtime.GOOS != "linux" {
		t.Skip("it needs GNU make")
	}
	for _, name := range []string{
		"a;echo x", `a\;echo x`, `a\ b`, "a#b", `a\#b`, "a:b", `a:\b`, "a=b", "a%b", "a|b", "a(b)c", "a*b", `a\`, "$(info x)y", "a\n\techo x",
	} {
		dir, now := t.TempDir(), time.Now()
		makefile := "k.o:\n\t@echo built\n" + string(makeRule("k.o", []string{"k.ispc", name, "Makefile"}))
		for file, age := range map[string]time.Duration{"Makefile": 2 * time.Hour, "k.ispc": 2 * time.Hour, "k.o": time.Hour, name: time.Minute} {
			path := filepath.Join(dir, file)
			if err := os.WriteFile(path, []byte(makefile), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := os.Chtimes(path, now, now.Add(-age)); err != nil {
				t.Fatal(err)
			}
		}
		run := exec.Command("make", "-s", "-C", dir)
		run.Env = []string{"PATH=" + os.Getenv("PATH")} // not the flags of a make that runs the tests
		if said, _ := run.CombinedOutput(); string(said) != "built\n" {
			t.Errorf("with %q, make says %q", name, said)
		}
	}
}
