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

// A table is the places in an object that an access may mean: count of them, at first, first+step and so on.
type table struct {
	*analysis.Address
	size               int64 // of the object
	first, step, count int64
}

func (c *context) lookUp(b *ir.Builder, v *ir.Value, memory *analysis.Memory) bool {
	a, each := memory.Address(v), v.Accessed().Elem.Size()
	size, known := analysis.Extent(a.Base)
	if _, regular := gangStride(a); !known || regular || a.Regular() || commonUnit(a, each) != each {
		return false
	}
	t := table{Address: a, size: size, step: each}
	// With one index, only every so many elements can be meant: the others are other fields.
	if len(a.Terms) == 1 && a.Terms[0].Scale > 0 && a.Offset >= 0 {
		t.first, t.step = a.Offset%a.Terms[0].Scale, a.Terms[0].Scale
	}
	if stride, ok := a.Stride(); ok && stride == each {
		return (v.Op == ir.Gather || memory.Private(a.Base)) && c.selectAmong(b, v, t)
	}
	if v.Op == ir.Scatter || a.Lanes != nil && t.step != each || !t.countEntries(each) {
		return false
	}
	if t.count > c.tableEntries(v.Type) || size > 8*t.count*each {
		return c.lookUpPacked(b, v, t)
	}
	whole := b.Load(v.Type.Elem.Vector(int(size/each)), a.Base)
	entries := b.Shuffle(whole, whole, t.padded(), func(k int) int { return int(t.offset(min(int64(k), t.count-1)) / each) })
	v.ReplaceWith(b.Op(ir.Permute, entries, t.entry(b, v.Type.Lanes)))
	c.did(v, "permuted", "no gather: the table's %d entries are in registers", t.count)
	return true
}

// countEntries counts those that lie wholly in the object, given their size, and reports whether there are any.
func (t *table) countEntries(each int64) bool {
	t.count = (t.size - t.first - each + t.step) / t.step
	return t.count > 0
}

func (t *table) offset(entry int64) int64 { return t.first + entry*t.step }

// padded returns the count, rounded up to a power of two.
func (t *table) padded() int { return 1 << log2(int(2*t.count-1)) }

// entry returns which entry each lane means.
func (t *table) entry(b *ir.Builder, lanes int) *ir.Value {
	fromFirst := *t.Address
	fromFirst.Offset -= t.first
	return offsetIn(b, &fromFirst, t.step, lanes)
}

// lookUpPacked fits a constant table of small numbers into registers, several to a word.
func (c *context) lookUpPacked(b *ir.Builder, v *ir.Value, t table) bool {
	words := v.Type.With(ir.I32)
	g, ok := t.Base.Aux.(*ir.Global)
	if !ok || !g.Constant || g.External || len(g.Pointers) > 0 || !v.Type.Elem.IsInt() || t.count > 32*c.tableEntries(words) {
		return false
	}
	entries, all := make([]uint64, t.padded()), uint64(1)
	for i := range t.count {
		entries[i] = v.Type.Elem.Unsigned(g.BitsAt(t.offset(i), v.Type.Elem))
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
	packed := b.Func().ConstLanes(ir.I32.Vector(max(2, len(entries)/each)), func(k int) (word int64) {
		for i := range each {
			word |= int64(entries[(k*each+i)%len(entries)]) << (i * width)
		}
		return word
	})
	entry := t.entry(b, words.Lanes)
	word := b.Op(ir.Permute, packed, b.OpConst(ir.UShr, entry, int64(log2(each))))
	shift := b.OpConst(ir.And, b.OpConst(ir.Shl, entry, int64(log2(width))), 31)
	v.ReplaceWith(b.Resize(ir.ZExt, b.OpConst(ir.And, b.Op(ir.UShr, word, shift), 1<<width-1), v.Type.Elem))
	c.did(v, "packed", "looks up its %d entries in registers, %d to a word", t.count, each)
	return true
}

// selectAmong replaces an access to a table whose entries are vectors, each lane of which only that lane uses.
func (c *context) selectAmong(b *ir.Builder, v *ir.Value, t table) bool {
	vector := v.Accessed()
	each := vector.Size()
	t.Address = &analysis.Address{Base: t.Base, Terms: t.Terms, Offset: t.Offset}
	if len(t.Terms) > 1 {
		t.step = commonUnit(t.Address, each)
	}
	if t.step%each != 0 || !t.countEntries(each) || t.count > int64(vector.Lanes) {
		return false
	}
	if t.offset(-1)+each > 0 || t.offset(t.count) < t.size { // Some lanes of one more entry are in bounds.
		return false
	}
	c.did(v, "selected", "no %s: blends choose among the array's %d elements", v.Op, t.count)
	entry, x := t.entry(b, vector.Lanes), b.Func().Undef(vector)
	for i := range t.count {
		p, here := b.Offset(t.Base, t.offset(i)), b.OpConst(ir.Eq, entry, i)
		if v.Op == ir.Scatter {
			b.Do(ir.Store, p, v.Args[1], b.Op(ir.And, v.Mask(), here))
		} else {
			x = b.Op(ir.Select, here, b.Load(vector, p), x)
		}
	}
	if v.Op == ir.Gather {
		v.ReplaceWith(x)
	}
	return true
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
