package gopkg

import (
	"fmt"
	"math"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/codegen/plaingo"
)

// A stackClass is the pair of support's functions that offer so many bytes of stack.
type stackClass struct {
	suffix string
	bytes  int64
}

var stackClasses = []stackClass{{"512", 512}, {"4K", 4 << 10}, {"32K", 32 << 10}}

// coroutineCall is support's function for all other code.
const coroutineCall = "CallOnOwnStack"

// classOf returns the stack that suits export i on every instruction set, unless it must be a coroutine.
func (u *Unit) classOf(i int) (stackClass, bool) {
	const reserved = 16 // for the link register
	var need int64
	for _, code := range u.Code {
		need = max(need, code.stacks[i]+reserved)
	}
	for _, class := range stackClasses {
		if need <= class.bytes {
			return class, true
		}
	}
	return stackClass{}, false
}

// A writer collects Go text, in which @ stands for the prefix of support's names.
type writer struct{ strings.Builder }

func (w *writer) line(format string, args ...any) {
	fmt.Fprintf(w, strings.ReplaceAll(format, "@", prefix)+"\n", args...)
}

// open starts the function for e, and gives the counts that come from slices their values.
func (w *writer) open(e *Export) {
	w.line("\n%s%s {", e.doc, e.signature())
	for _, p := range e.params {
		if p.lengthOf == nil {
			continue
		}
		first := p.lengthOf[0].name
		for _, other := range p.lengthOf[1:] {
			w.line("if len(%s) != len(%s) {\npanic(@KernelError(\"%s: len(%[1]s) != len(%[2]s)\"))\n}", first, other.name, e.goName)
		}
		if p.most < math.MaxInt64 {
			w.line("if uint64(len(%s)) > %d {\npanic(@KernelError(\"%s: len(%[1]s) does not fit in %[4]s\"))\n}", first, p.most, e.goName, p.goType.name)
		}
		w.line("%s := %s(len(%s))", p.name, p.goType.name, first)
	}
}

// pointer returns the expression for the first element of a slice or a pointer, and bytes that for its size.
func (p *param) pointer() string {
	if p.form == bySlice {
		return "unsafe.SliceData(" + p.name + ")"
	}
	return p.name
}

func (p *param) bytes() string {
	if p.form == bySlice {
		return fmt.Sprintf("%d * int64(len(%s))", p.size, p.name)
	}
	return prefix + "SizeOf(" + p.name + ")"
}

// native returns the functions that call machine code.
func (u *Unit) native() string {
	var w writer
	exports := u.API.Exports
	entry := func(i int) string { return fmt.Sprintf("%s[%d]", u.own("chosen"), i) }
	w.line("\nvar (\n%s [%d][%d]uintptr // The assembly fills it in.\n%s = %[1]s[@ISALevel]\n)", u.own("entries"), maxLevels, len(exports)+1, u.own("chosen"))
	var size, align int64
	var levels []string // that have variables: all, unless the preprocessor makes a difference
	for i, code := range u.Code {
		if size, align = max(size, code.dataSize), max(align, code.dataAlign); code.dataSize > 0 {
			levels = append(levels, fmt.Sprintf("%sISAName() == %q", prefix, Levels()[i].Name))
		}
	}
	if size > 0 {
		test := ""
		if len(levels) < len(u.Code) {
			test = "(" + strings.Join(levels, " || ") + ") && "
		}
		w.line("\nvar (\n%s *byte\n%s = %s@Initialize(%s, &%[1]s, %[5]d, %[6]d, runtime.NumCPU())\n)", u.own("data"), u.own("ready"), test, entry(len(exports)), size, align)
	}
	for i, e := range exports {
		w.open(e)
		if size > 0 {
			w.line("_ = %s // It comes before any variable whose value this function gives.", u.own("ready"))
		}
		w.block(e)
		class, direct := u.classOf(i)
		call := func(mode string) { w.line("@%s%s(%s, unsafe.Pointer(&args))", mode, class.suffix, entry(i)) }
		switch test := e.shortIf(u.Brevities[e.Name]); {
		case !direct:
			w.line("@%s(%s, &args)", coroutineCall, entry(i))
		case test == "true":
			call("Short")
		case test == "false":
			call("Long")
		default:
			w.line("if %s {", test)
			call("Short")
			w.line("} else {")
			call("Long")
			w.line("}")
		}
		w.line("if args.outcome.Message != 0 {\nargs.outcome.Raise()\n}")
		if e.result != nil {
			w.line("return args.result")
		}
		w.line("}")
	}
	return w.String()
}

// block declares the arguments of machine code, in the order of [Export.offsets].
func (w *writer) block(e *Export) {
	fields, values := []string{"outcome " + prefix + "Outcome"}, []string(nil)
	if e.result != nil {
		fields = append(fields, "result "+e.result.name)
	}
	add := func(typ, value string) {
		name := fmt.Sprint("a", len(values))
		fields, values = append(fields, name+" "+typ), append(values, "args."+name+" = "+value)
	}
	for _, p := range e.params {
		if p.form == byValue {
			add(p.goType.name, p.name)
		} else {
			add("*"+p.goType.name, p.pointer())
		}
	}
	for _, p := range e.params {
		if p.form != byValue {
			add("int64", p.bytes())
		}
	}
	// Go would build a literal elsewhere and copy it, with wide loads that stall behind the narrow stores.
	w.line("var args struct {\n%s\n}\n%s", strings.Join(fields, "\n"), strings.Join(values, "\n"))
}

// shortIf returns the condition under which e's work is short.
func (e *Export) shortIf(b Brevity) string {
	if b.limit == 0 || len(b.params) == 0 {
		return fmt.Sprint(b.limit > 0)
	}
	var numbers []string
	for _, i := range b.params {
		if e.result != nil && e.result.elem == ir.Void {
			i-- // The room for the result comes first.
		}
		numbers = append(numbers, "uint64("+e.params[i].name+")")
	}
	return fmt.Sprintf("%s < %d", strings.Join(numbers, "|"), b.limit)
}

// plain returns the functions that call plain Go, and that Go.
func (u *Unit) plain() string {
	var w writer
	names := plaingo.Names{Support: prefix, Own: u.own("")}
	for _, e := range u.API.Exports {
		w.open(e)
		args, sizes, kept := []string{"new(" + prefix + "Thread)"}, []string(nil), []string(nil)
		pin := func(pointer string) {
			args, kept = append(args, prefix+"Pin("+pointer+")"), append(kept, pointer)
		}
		returns := "%s"
		if e.result != nil && e.result.elem == ir.Void {
			w.line("var result %s", e.result.name)
			pin("&result")
		} else if e.result != nil {
			returns = "result := " + e.result.name + "(%s)"
		}
		for _, p := range e.params {
			switch {
			case p.form != byValue:
				pin(p.pointer())
				sizes = append(sizes, p.bytes())
			case p.goType.name == plaingo.Type(p.elem):
				args = append(args, p.name)
			default:
				args = append(args, plaingo.Type(p.elem)+"("+p.name+")")
			}
		}
		w.line(returns, names.Entry(e.Name)+"("+strings.Join(append(args, sizes...), ", ")+")")
		for _, pointer := range kept {
			w.line("runtime.KeepAlive(%s)", pointer)
		}
		if e.result != nil {
			w.line("return result")
		}
		w.line("}")
	}
	return w.String() + plaingo.Module(u.Plain, names)
}
