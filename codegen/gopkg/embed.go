package gopkg

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/opt/bounds"
)

// Code is a source compiled to machine code for one instruction set.
type Code struct {
	API    *API
	module *ir.Module
	// The block that holds the variables, if there are any. Then the last entry gives them their first values.
	dataSize, dataAlign int64

	text    []byte
	entries []uint64 // of each export
	stacks  []int64  // the bytes that each needs, or unbounded
}

// initializer is the symbol of the entry that sets up the variables.
const initializer = "goispc.initialize"

// Embed makes a closed, optimized module fit to be part of a Go program's text.
func Embed(m *ir.Module, api *API) *Code {
	c := &Code{API: api, module: m}
	for _, e := range api.Exports {
		takeBlock(find(m, e.Name), e)
	}
	c.gatherVariables()
	return c
}

func find(m *ir.Module, name string) *ir.Func {
	if i := slices.IndexFunc(m.Funcs, func(f *ir.Func) bool { return f.Name == name }); i >= 0 {
		return m.Funcs[i]
	}
	return nil
}

// CheckSelfContained logs whatever m needs from outside, beyond the services that lowering calls for.
func CheckSelfContained(m *ir.Module, log *source.Log) {
	refuse := func(pos source.Pos, name string) {
		log.Errorf(source.At(pos), "a Go package cannot use %q, which this file does not define", name)
	}
	for _, f := range m.Funcs {
		if f.Body == nil && f.SourceName != "" {
			refuse(f.Pos, f.Name[:min(len(f.Name), len(f.SourceName))])
		} else if f.Body != nil {
			f.Body.Walk(func(v *ir.Value) {
				if v.Op == ir.Intrinsic {
					refuse(v.Pos, string(v.Aux.(ir.Name)))
				}
			})
		}
	}
	for _, g := range m.Globals {
		if g.External {
			refuse(g.Variable.Pos, g.Name)
		}
	}
}

// outcomeSize is that of support.Outcome, which starts the block.
const outcomeSize = 32

// offsets lays out the block of e's arguments as Go does: the outcome, the result, the
// parameters, and then the size of each that is a pointer.
func (e *Export) offsets() (result int64, params []int64) {
	end := int64(outcomeSize)
	place := func(t goType) int64 {
		at := (end + t.align - 1) / t.align * t.align
		end = at + t.size
		return at
	}
	if e.result != nil {
		result = place(*e.result)
	}
	word := goType{size: 8, align: 8}
	var sizes int
	for _, p := range e.params {
		if p.form == byValue {
			params = append(params, place(p.goType))
		} else {
			params, sizes = append(params, place(word)), sizes+1
		}
	}
	for range sizes {
		params = append(params, place(word))
	}
	return result, params
}

// takeBlock makes an entry take the address of all its arguments, and leave its result and its own failures there.
func takeBlock(f *ir.Func, e *Export) {
	result, offsets := e.offsets()
	old, sig := f.Body, f.Sig
	if sig.Returned != nil {
		offsets = append([]int64{result}, offsets...)
	}
	params, values := old.Params, old.Values
	f.Sig = &ir.Signature{Params: ir.Passing(ir.Ptr.Uniform())}
	old.Params, old.Values = nil, nil
	b, block := &ir.Builder{Region: old, Pos: f.Pos}, old.AddParam(ir.Ptr.Uniform())
	for i, p := range params {
		if at := b.Offset(block, offsets[i]); i == 0 && sig.Returned != nil {
			p.ReplaceWith(at)
		} else {
			p.ReplaceWith(b.Load(p.Type, at))
		}
	}
	for _, v := range values {
		b.Keep(v)
	}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		at := result
		if v.Op == ir.Call && v.Callee().Name == bounds.Fail {
			at = 0
		} else if v.Op != ir.Return {
			b.Keep(v)
			return
		}
		for i, a := range v.Args {
			b.Store(b.Offset(block, at+8*int64(i)), a)
		}
		b.Do(ir.Return)
	})
}

// gatherVariables moves all that is writable or holds addresses out of the image, which is
// read-only and has no relocations, into a block that Go allocates. The number of processors is there too.
func (c *Code) gatherVariables() {
	m, sysconf := c.module, find(c.module, "sysconf")
	moves := func(g *ir.Global) bool { return !g.Constant || g.Pointers != nil }
	moved := slices.DeleteFunc(slices.Clone(m.Globals), func(g *ir.Global) bool { return !moves(g) })
	if len(moved) == 0 && sysconf == nil {
		return
	}
	m.Globals = slices.DeleteFunc(m.Globals, moves)
	cores := &ir.Global{Size: 8, Align: 8}
	moved = append(moved, cores)
	c.defineInitializer(moved, cores)

	var offsets map[*ir.Global]int64
	offsets, c.dataSize, c.dataAlign = ir.LayOut(moved)
	locate := &ir.Func{Name: link.EndOfText, Sig: &ir.Signature{Results: ir.Passing(ir.Ptr.Uniform())}, Attrs: ir.Public}
	for _, f := range m.Funcs {
		if f.Body == nil {
			continue
		}
		prologue := &ir.Builder{Region: &ir.Region{Func: f}, Pos: f.Pos}
		var data *ir.Value
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			if v.Op == ir.Call && v.Callee() == sysconf {
				load := b.Load(ir.I64.Uniform(), f.AddrOf(cores))
				v.Results[0].ReplaceWith(load)
				v = load
			} else {
				b.Keep(v)
			}
			for i, a := range v.Args {
				if g, ok := a.Aux.(*ir.Global); ok && moves(g) {
					if data == nil {
						data = prologue.Call(locate)[0]
					}
					v.Args[i] = prologue.Offset(data, offsets[g])
				}
			}
		})
		prologue.Splice(&ir.Region{Values: f.Body.Values})
		body := &ir.Builder{Region: f.Body}
		f.Body.Values = nil
		body.Splice(prologue.Region)
	}
	m.Funcs = append(m.Funcs, locate)
}

func (c *Code) defineInitializer(variables []*ir.Global, cores *ir.Global) {
	f := &ir.Func{Name: initializer, Sig: &ir.Signature{Params: ir.Passing(ir.Ptr.Uniform())}, Attrs: ir.Public | ir.Cold}
	b := &ir.Builder{Region: f.Define()}
	b.Store(f.AddrOf(cores), b.Load(ir.I64.Uniform(), f.Body.Params[0]))
	for _, g := range variables {
		if size := int64(len(g.Data)); size > 0 {
			first := &ir.Global{Name: g.Name + ".first", Constant: true, Size: size, Align: 1, Data: g.Data}
			c.module.Globals = append(c.module.Globals, first)
			b.Do(ir.Move, f.AddrOf(g), f.AddrOf(first), b.I64(size))
		}
		for _, p := range g.Pointers {
			b.Store(b.Offset(f.AddrOf(g), p.Offset), b.Offset(f.AddrOf(p.To), p.Addend))
		}
	}
	b.Do(ir.Return)
	c.module.Funcs = append(c.module.Funcs, f)
}
