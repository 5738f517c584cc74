package link_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/linktest"
)

var architectures = []string{"amd64", "arm64"}

func compile(t testing.TB, goarch, name, text string, flags ...string) link.Object {
	t.Helper()
	return linktest.CompileFor(t, goarch, linktest.Source(t, name, text), flags...)
}

func program(t testing.TB, goarch string) []link.Object {
	t.Helper()
	return []link.Object{
		linktest.CompileFor(t, goarch, "jit/testdata/program.c", "-g"),
		linktest.CompileFor(t, goarch, "jit/testdata/other.c"),
	}
}

func patched(o link.Object, offset int, b ...byte) link.Object {
	o.Data = slices.Clone(o.Data)
	copy(o.Data[offset:], b)
	return o
}

func TestErrors(t *testing.T) {
	c := func(name, text string, flags ...string) link.Object { return compile(t, "amd64", name, text, flags...) }
	one := c("one.c", "int f(void) { return 1; }")
	library, err := os.ReadFile(linktest.Build(t, "amd64", "-shared", "jit/testdata/other.c", "-fPIC"))
	if err != nil {
		t.Fatal(err)
	}
	const machineAt = 18
	for want, objects := range map[string][]link.Object{
		"no objects":                                             nil,
		"a.txt: not an ELF object":                               {{Name: "a.txt", Data: []byte("text")}},
		"cut.o: damaged object":                                  {{Name: "cut.o", Data: one.Data[:len(one.Data)/2]}},
		"a.so: not a relocatable object":                         {{Name: "a.so", Data: library}},
		"one.c: an object for EM_RISCV":                          {patched(one, machineAt, byte(elf.EM_RISCV))},
		"for aarch64, but one.c is for x86-64":                   {one, patched(one, machineAt, byte(elf.EM_AARCH64))},
		`two.c: duplicate symbol "f", first defined in one.c`:    {one, c("two.c", "int f;")},
		`relocation R_X86_64_TLSGD against "t" is not supported`: {c("t.c", "__thread int t; int f(void) { return t; }")},
		`against "v": undefined symbol`:                          {c("v.c", "extern int v; int f(void) { return v; }", "-fno-pic")},
		"above the limit of 2 GiB":                               {c("big.c", "char a[1500000000], b[1500000000];")},
		"an alignment of 8192":                                   {c("a.c", "_Alignas(8192) char a = 1;")},
	} {
		if _, err := link.Link(objects, link.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func place(t testing.TB, img *link.Image, base uint64) ([]byte, link.Placement) {
	t.Helper()
	at := link.Placement{Base: base}
	for i := range img.Imports {
		at.Imports = append(at.Imports, 0x7f00_0000_0000+uint64(i)*64)
	}
	memory := make([]byte, img.DataOffset+uint64(len(img.Data)))
	if err := img.CopyTo(memory, at); err != nil {
		t.Fatal(err)
	}
	return memory, at
}

func TestOnlyPointersDependOnThePlace(t *testing.T) {
	for _, goarch := range architectures {
		img, err := link.Link(program(t, goarch), link.Options{})
		if err != nil {
			t.Fatal(err)
		}
		const low, high = 0x1000, 0x7654_3210_0000
		a, _ := place(t, img, low)
		b, _ := place(t, img, high)
		for _, p := range img.Pointers {
			binary.LittleEndian.PutUint64(a[p.Offset:], binary.LittleEndian.Uint64(a[p.Offset:])+high-low)
		}
		if len(img.Pointers) == 0 || len(img.Imports) > 0 || !bytes.Equal(a, b) || !bytes.HasPrefix(a, img.Text) {
			t.Errorf("%s: the image differs in more than its %d pointers; imports %v", goarch, len(img.Pointers), img.Imports)
		}
	}
}

func TestVerifyNoticesEachWrongField(t *testing.T) {
	for _, goarch := range architectures {
		objects := []link.Object{compile(t, goarch, "v.c", `
			static volatile int own; extern int far; int g(int); int *p = &far;
			int f(void) { return g(own + far) + 1; }`)}
		img, err := link.Link(objects, link.Options{})
		if err != nil {
			t.Fatal(err)
		}
		memory, at := place(t, img, 0x10000)
		count, err := img.Verify(memory, at)
		if err != nil {
			t.Fatal(err)
		}
		noticed := map[string]bool{}
		for i := range memory {
			memory[i] ^= 0xff
			if _, err := img.Verify(memory, at); err != nil {
				relocation, _, _ := strings.Cut(err.Error(), " leads to")
				noticed[relocation] = true
			}
			memory[i] ^= 0xff
		}
		if count < 6 || len(noticed) != count {
			t.Errorf("%s: of %d relocations, damage was noticed in %v", goarch, count, noticed)
		}
	}
}

func TestEmbedded(t *testing.T) {
	for _, goarch := range architectures {
		img, err := link.Link([]link.Object{compile(t, goarch, "e.c", `
			static const int table[3000] = {1, 2, 3};
			int *`+link.EndOfText+`(void);
			int f(int i) { return table[i] + *`+link.EndOfText+`(); }`)}, link.Options{Embedded: true})
		if err != nil {
			t.Fatal(err)
		}
		if end, _ := img.Lookup(link.EndOfText); end != uint64(len(img.Text)) {
			t.Errorf("%s: the end is at %d of %d", goarch, end, len(img.Text))
		}
		if _, err := img.Verify(place(t, img, 0x10fc0)); err != nil {
			t.Errorf("%s: away from the start of a page: %v", goarch, err)
		}
		_, err = link.Link(program(t, goarch), link.Options{Embedded: true})
		if err == nil || !strings.Contains(err.Error(), "embedded code cannot refer to writable data") {
			t.Errorf("%s: with globals: %v", goarch, err)
		}
	}
}

func TestLines(t *testing.T) {
	const text = "int f(int x) { return x * 7; }\n\nint g(int x) { return x - 9; }\n"
	for _, goarch := range architectures {
		for _, flags := range []string{"-gdwarf-4", "-gdwarf-5 -ffunction-sections -gz"} {
			img, err := link.Link([]link.Object{
				compile(t, goarch, "first.c", "void h(void) {}"), compile(t, goarch, "l.c", text, strings.Fields(flags)...),
			}, link.Options{})
			if err != nil {
				t.Fatal(err)
			}
			table, err := img.Lines()
			if err != nil {
				t.Fatal(err)
			}
			for name, want := range map[string][]int{"h": nil, "f": {1}, "g": {3}} {
				offset, _ := img.Lookup(name)
				function, _ := img.FunctionAt(offset)
				var got []int
				for _, row := range table.Within(offset, offset+function.Size) {
					got = append(got, row.Line)
				}
				if !slices.Equal(got, want) {
					t.Errorf("%s %s: %s has lines %v, want %v", goarch, flags, name, got, want)
				}
			}
		}
	}
}

// FuzzLink checks that any file is refused or gives an image that verifies.
func FuzzLink(f *testing.F) {
	for _, goarch := range architectures {
		f.Add(program(f, goarch)[1].Data)
		f.Add(compile(f, goarch, "s.c", `int c, g(int), printf(const char *, ...), *p = &c; int f(void) { return printf("%d", g(c)); }`, "-g1", "-fcommon").Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, embedded := range []bool{false, true} {
			img, err := link.Link([]link.Object{{Name: "fuzz.o", Data: data}}, link.Options{Embedded: embedded})
			if err != nil {
				continue
			}
			_, _ = img.Lines()
			_, _ = img.Sections(".comment")
			at := link.Placement{Base: 0x10000, Imports: make([]uint64, len(img.Imports))}
			memory := make([]byte, img.DataOffset+uint64(len(img.Data)))
			if img.CopyTo(memory, at) != nil {
				continue
			}
			if _, err := img.Verify(memory, at); err != nil {
				t.Error(err)
			}
		}
	})
}
