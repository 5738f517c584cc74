package passes

import (
	"math/bits"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
	"github.com/goispc/goispc/targets"
)

// lookUpInRegisters replaces the gathers from, and scatters to, objects of a few registers.
//
// A small table is loaded whole, and permuted:
//
//	gather table[k]   =>   permute (load table), k
//
// In a varying array each lane has elements of its own, so the index selects among vectors.
// That leaves only constant addresses, and the array can then be promoted:
//
//	gather a[k]   =>   select k == 1, (load a[1]), (load a[0])
func lookUpInRegisters(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if (v.Op == ir.Gather || v.Op == ir.Scatter) && c.lookUp(b, v, memory) {
			changed = true
		} else {
			b.Keep(v)
		}
	})
	return changed
}

func (c *context) lookUp(b *ir.Builder, v *ir.Value, memory *analysis.Memory) bool {
	a, t := memory.Address(v), v.Accessed()
	size, known := analysis.Extent(a.Base)
	if _, regular := gangStride(a); !known || regular || a.Regular() || commonUnit(a, t.Elem.Size()) != t.Elem.Size() {
		return false
	}
	// With one index, only every so many elements can be meant: the others are other fields.
	first, step := int64(0), t.Elem.Size()
	if len(a.Terms) == 1 && a.Terms[0].Scale > 0 && a.Offset >= 0 {
		first, step = a.Offset%a.Terms[0].Scale, a.Terms[0].Scale
	}
	if stride, ok := a.Stride(); ok && stride == t.Elem.Size() {
		if len(a.Terms) > 1 {
			step = commonUnit(&analysis.Address{Terms: a.Terms, Offset: a.Offset}, t.Size())
		}
		count := (size-first-t.Size())/step + 1
		// Some lanes may be in bounds where the whole vector is not.
		whole := first+t.Size() <= min(step, size) && first+count*step >= size
		if step%t.Size() != 0 || !whole || count > int64(t.Lanes) || v.Op == ir.Scatter && !memory.Private(a.Base) {
			return false
		}
		c.did(v, "selected", "no %s: blends choose among the array's %d elements", v.Op, count)
		selectAmong(b, v, a, first, step, count)
		return true
	}
	count := (size-first-t.Elem.Size())/step + 1
	if v.Op == ir.Scatter || a.Lanes != nil && step != t.Elem.Size() || count < 1 {
		return false
	}
	if count > c.tableEntries(t) || size > 8*count*t.Elem.Size() {
		return c.lookUpPacked(b, v, a, first, step, count)
	}
	whole := b.Load(t.Elem.Vector(int(size/t.Elem.Size())), a.Base)
	table := b.Shuffle(whole, whole, 1<<log2(int(2*count-1)), func(k int) int { return int((first + min(int64(k), count-1)*step) / t.Elem.Size()) })
	v.ReplaceWith(b.Op(ir.Permute, table, entryOf(b, a, first, step, t.Lanes)))
	c.did(v, "permuted", "no gather: the table's %d entries are in registers", count)
	return true
}

// lookUpPacked fits a constant table of small numbers into registers, several to a word.
func (c *context) lookUpPacked(b *ir.Builder, v *ir.Value, a *analysis.Address, first, step, count int64) bool {
	words := v.Type.With(ir.I32)
	g, ok := a.Base.Aux.(*ir.Global)
	if !ok || !g.Constant || g.External || len(g.Pointers) > 0 || !v.Type.Elem.IsInt() || count > 32*c.tableEntries(words) {
		return false
	}
	entries, all := make([]uint64, 1<<log2(int(2*count-1))), uint64(1)
	for i := range count {
		entries[i] = v.Type.Elem.Unsigned(g.BitsAt(first+i*step, v.Type.Elem))
		all |= entries[i]
	}
	for half := len(entries) / 2; half > 1 && slices.Equal(entries[:half], entries[half:]); half /= 2 {
		entries = entries[:half] // a permute wraps round
	}
	width := 1 << log2(2*bits.Len64(all)-1)
	each := 32 / width
	if each < 1 || int64(len(entries)/each) > c.tableEntries(words) || !c.Target.ISA.AtLeast(targets.AVX2) {
		return false
	}
	table := b.Func().ConstLanes(ir.I32.Vector(max(2, len(entries)/each)), func(k int) (word int64) {
		for i := range each {
			word |= int64(entries[(k*each+i)%len(entries)]) << (i * width)
		}
		return word
	})
	entry := entryOf(b, a, first, step, words.Lanes)
	word := b.Op(ir.Permute, table, b.OpConst(ir.UShr, entry, int64(log2(each))))
	shift := b.OpConst(ir.And, b.OpConst(ir.Shl, entry, int64(log2(width))), 31)
	v.ReplaceWith(b.Resize(ir.ZExt, b.OpConst(ir.And, b.Op(ir.UShr, word, shift), 1<<width-1), v.Type.Elem))
	c.did(v, "packed", "looks up its %d entries in registers, %d to a word", count, each)
	return true
}

// entryOf returns which of the entries at first, first+step and so on each lane means.
func entryOf(b *ir.Builder, a *analysis.Address, first, step int64, lanes int) *ir.Value {
	entry := *a
	entry.Offset -= first
	return offsetIn(b, &entry, step, lanes)
}

func selectAmong(b *ir.Builder, v *ir.Value, a *analysis.Address, first, step, count int64) {
	t := v.Accessed()
	entry := entryOf(b, &analysis.Address{Terms: a.Terms, Offset: a.Offset}, first, step, t.Lanes)
	x := b.Func().Undef(t)
	for i := range count {
		p, here := b.Offset(a.Base, first+i*step), b.OpConst(ir.Eq, entry, i)
		if v.Op == ir.Scatter {
			b.Do(ir.Store, p, v.Args[1], b.Op(ir.And, v.Mask(), here))
		} else {
			x = b.Op(ir.Select, here, b.Load(t, p), x)
		}
	}
	if v.Op == ir.Gather {
		v.ReplaceWith(x)
	}
}

// tableEntries returns the most entries for which permutes beat a gather of a t.
func (c costs) tableEntries(t ir.Type) int64 {
	register := int64(c.target.RegisterBits / max(t.Elem.Bits(), 8))
	switch {
	case t.Elem == ir.Bool, t.Elem == ir.Ptr, c.target.ISA == targets.SSE2:
		return 0
	case c.target.HasMaskRegisters():
		return 8 * min(register, 16)
	case t.Elem.Bits() > 32:
		return 2 * register
	case c.target.RegisterBits > 128:
		return 32
	}
	return 2 * register
}
