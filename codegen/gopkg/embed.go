package gopkg

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/link/rt"
	"github.com/goispc/goispc/opt/bounds"
)

// Code is a source compiled to machine code for one instruction set.
type Code struct {
	API    *API
	module *ir.Module
	funcs  []*ir.Func // the entry of each export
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
		f := find(m, func(f *ir.Func) bool { return f.Name == e.Name && f.Has(ir.Export) })
		f.Name = "goispc.entry." + f.Name // An export may be named memset, which LLVM would call.
		takeBlock(f, e)
		c.funcs = append(c.funcs, f)
	}
	bounds.ReturnFailures(m)
	c.gatherVariables()
	return c
}

func find(m *ir.Module, wanted func(*ir.Func) bool) *ir.Func {
	if i := slices.IndexFunc(m.Funcs, wanted); i >= 0 {
		return m.Funcs[i]
	}
	return nil
}

// CheckSelfContained logs whatever m needs beyond a coroutine's stack and the services that lowering calls for.
func CheckSelfContained(m *ir.Module, log *source.Log) {
	refuse := func(pos source.Pos, name string) {
		log.Errorf(source.At(pos), "a Go package cannot use %q, which this file does not define", name)
	}
	for _, f := range m.Funcs {
		if f.Body == nil && f.SourceName != "" {
			refuse(f.Pos, f.Name[:min(len(f.Name), len(f.SourceName))])
		} else if f.Body != nil {
			checkFrame(f, log)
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

func checkFrame(f *ir.Func, log *source.Log) {
	var size int64
	for _, slot := range f.Slots {
		size += slot.Int
	}
	if size > rt.StackSize-rt.StackSize/16 { // The rest is for the runtime's state, and for spilled registers.
		log.Errorf(source.At(f.Pos), "the variables of this function take %d bytes, too many for a stack of %d MiB", size, rt.StackSize>>20).
			Notef(source.Span{}, "pass the large ones as slices, or allocate them with new")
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

// takeBlock makes an entry take the address of all its arguments, and leave its result there.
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
		if v.Op == ir.Return && len(v.Args) > 0 {
			b.Store(b.Offset(block, result), v.Args[0])
			v.Args = nil
		}
		b.Keep(v)
	})
}
