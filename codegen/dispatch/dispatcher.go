package dispatch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/targets"
)

// Validate says why a dispatcher could not choose among the targets, if so.
func Validate(all []*targets.Target) error {
	seen := map[string]*targets.Target{}
	for _, t := range all {
		if t.Arch != targets.X86 {
			return fmt.Errorf("target %s cannot be one of several: run-time dispatch is for x86-64", t)
		}
		if other := seen[t.ISA.Suffix()]; other != nil {
			return fmt.Errorf("targets %s and %s cannot be built together: both are %s", other, t, t.ISA.Suffix())
		}
		seen[t.ISA.Suffix()] = t
	}
	return nil
}

// Entries returns the names of the functions that program defines for C to call.
func Entries(program *ast.Program) []string {
	var names []string
	for _, f := range program.Funcs {
		if IsEntry(f) {
			names = append(names, f.Name)
		}
	}
	return names
}

// IsEntry reports whether f is defined for C to call.
func IsEntry(f *ast.Func) bool {
	return f.Body != nil && (f.Linkage == ast.Export || f.Linkage == ast.ExternC)
}

// A Variant is one target's share of a build.
type Variant struct {
	Target  *targets.Target
	Entries []string
}

// Dispatcher returns LLVM IR that defines each entry of the variants, to be
// compiled for SSE2. Each jumps through a pointer, which its first call sets
// to the best variant that the processor runs; if there is none, it aborts.
// With dllExport, the entries are exported from a Windows DLL.
func Dispatcher(variants []Variant, dllExport bool) string {
	variants = slices.SortedFunc(slices.Values(variants), func(a, b Variant) int {
		return cmp.Compare(a.Target.ISA, b.Target.ISA)
	})
	var b strings.Builder
	b.WriteString(detector(variants))
	var entries []string
	for _, v := range variants {
		entries = append(entries, v.Entries...)
	}
	slices.Sort(entries)
	storage := map[bool]string{true: "dllexport "}[dllExport]
	for _, entry := range slices.Compact(entries) {
		fmt.Fprintf(&b, thunks, entry, storage, choose(entry, variants), len(variants))
		for _, v := range variants {
			if slices.Contains(v.Entries, entry) {
				fmt.Fprintf(&b, "declare void @\"%s_%s\"(...)\n", entry, v.Target.ISA.Suffix())
			}
		}
	}
	return b.String()
}

// A variadic function with a musttail call forwards every register and stack
// argument untouched, so one text serves any signature.
const thunks = `
@"%[1]s.chosen" = internal global ptr @"%[1]s.choose"

define %[2]svoid @"%[1]s"(...) nounwind "thunk" {
  %%f = load atomic ptr, ptr @"%[1]s.chosen" monotonic, align 8
  musttail call void (...) %%f(...)
  ret void
}

define internal void @"%[1]s.choose"(...) nounwind cold "thunk" {
  %%runs = call i32 @goispc.runnable()
  %%f0 = getelementptr i8, ptr @abort, i64 0
%[3]s  store atomic ptr %%f%[4]d, ptr @"%[1]s.chosen" monotonic, align 8
  musttail call void (...) %%f%[4]d(...)
  ret void
}
`

// choose returns the chain of selects that ends with the last runnable variant that has the entry.
func choose(entry string, variants []Variant) string {
	var b strings.Builder
	for i, v := range variants {
		candidate := fmt.Sprintf("%%f%d", i)
		if slices.Contains(v.Entries, entry) {
			candidate = fmt.Sprintf(`@"%s_%s"`, entry, v.Target.ISA.Suffix())
		}
		fmt.Fprintf(&b, "  %%bits%d = lshr i32 %%runs, %[1]d\n  %%runs%[1]d = trunc i32 %%bits%[1]d to i1\n", i)
		fmt.Fprintf(&b, "  %%f%d = select i1 %%runs%d, ptr %s, ptr %%f%[2]d\n", i+1, i, candidate)
	}
	return b.String()
}
