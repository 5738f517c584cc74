package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// shareWithEntry keeps an exported function from being optimized twice. Its entry for C
// has a copy of its body, so the masked function calls that whenever it can.
//
//	func @f(x, m) { A }   =>   func @f(x, m) cold { if all m { call @entry x } { A } }
func shareWithEntry(c *context, f *ir.Func) bool {
	entry := c.entries[f]
	if entry == nil || c.Opt.ResetFTZDAZ || entry.Sig.Returned != nil {
		return false
	}
	args, full := f.Body.Params, f.True(0)
	if f.Sig.Masked {
		args = args[:len(args)-1]
	}
	if !slices.Equal(entry.Sig.Params, f.Sig.Params[:len(args)]) {
		return false
	}
	body, ret := f.Body.Values, f.Body.Last()
	uses := analysis.FindUses(f)
	f.Body.Values = nil
	b := &ir.Builder{Region: f.Body, Pos: f.Pos}
	if mask := f.Body.Params[len(args):]; len(mask) > 0 && len(uses.Of(mask[0])) > 0 {
		full = b.Op(ir.All, mask[0])
	}
	choice := b.If(full, func(b *ir.Builder) []*ir.Value { return b.Call(entry, args...) }, func(b *ir.Builder) []*ir.Value {
		for _, v := range body[:len(body)-1] {
			b.Keep(v)
		}
		return ret.Args
	})
	b.Do(ir.Return, choice.Results...)
	f.Attrs |= ir.Cold
	entry.Attrs |= ir.NoInline
	return true
}
