package bounds

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/analysis"
	"github.com/goispc/goispc/types"
)

// An object is the memory that a pointer may reach. Its start and size vary only if the pointer does.
type object struct {
	start, size *ir.Value // a pointer, and an i64 count of bytes
	Slice                 // as far as it is known
}

func objectOf(parts []*ir.Value) object { return object{start: parts[0], size: parts[1]} }

// partTypes returns the types of the parts of an object that varies as the pointer p does.
func partTypes(p *ir.Value) []ir.Type { return []ir.Type{p.Type.With(ir.Ptr), p.Type.With(ir.I64)} }

// spread returns the parts of o with the lanes of p.
func (o object) spread(b *ir.Builder, p *ir.Value) []*ir.Value {
	return []*ir.Value{b.Spread(o.start, p.Type.Lanes), b.Spread(o.size, p.Type.Lanes)}
}

// nothing is the object of a null pointer, and everything that of a pointer in unchecked code.
func nothing(f *ir.Func) object    { return fromNull(f, 0) }
func everything(f *ir.Func) object { return fromNull(f, 1<<60) }

func fromNull(f *ir.Func, size int64) object {
	return object{start: f.Const(ir.Ptr.Uniform(), 0), size: f.Const(ir.I64.Uniform(), size)}
}

// A tracer finds the objects of pointers on demand, and emits the code that carries them along.
type tracer struct {
	*module
	funcs   []*ir.Func
	checked map[*ir.Func]bool
	sites   map[*ir.Func][]*ir.Value // the calls or launches of each function
	flow    analysis.Flow

	objects map[*ir.Value]object
	added   map[point]*ir.Region // code that commit has yet to put in place
	use     source.Pos           // of the access being traced
	refused map[source.Pos]bool
}

// A point is a place for new code: before or after an operation.
type point struct {
	op    *ir.Value
	after bool
}

func newTracer(m *module) *tracer {
	t := &tracer{
		module: m, checked: map[*ir.Func]bool{}, sites: map[*ir.Func][]*ir.Value{}, flow: analysis.Flow{},
		objects: map[*ir.Value]object{}, added: map[point]*ir.Region{}, refused: map[source.Pos]bool{},
	}
	exports := slices.DeleteFunc(slices.Clone(m.Funcs), func(f *ir.Func) bool { return !f.Has(ir.Export) })
	// A function that is pointed to and never called stays in the module, and its calls must match their callees.
	t.funcs = Reachable(slices.Concat(exports, slices.DeleteFunc(m.pointedTo(), func(f *ir.Func) bool { return f.Body == nil || f.Has(ir.Export) }))...)
	for _, f := range exports {
		t.receiveSizes(f)
	}
	for _, f := range Reachable(slices.DeleteFunc(exports, func(f *ir.Func) bool { return m.Exports[f.Name].Unchecked })...) {
		t.checked[f] = !f.Has(ir.Pure) // such a function of the library reads only its own tables
	}
	for _, f := range t.funcs {
		f.Body.Walk(func(v *ir.Value) {
			if callee := Invoked(v); callee != nil {
				t.sites[callee] = append(t.sites[callee], v)
			} else if v.Op == ir.Break {
				t.flow[v.Target()] = append(t.flow[v.Target()], v)
			}
		})
	}
	return t
}

func (t *tracer) at(p point) *ir.Builder {
	if t.added[p] == nil {
		t.added[p] = &ir.Region{Func: p.op.Region().Func}
	}
	return &ir.Builder{Region: t.added[p], Pos: p.op.Pos}
}

func (t *tracer) before(op *ir.Value) *ir.Builder { return t.at(point{op, false}) }
func (t *tracer) after(op *ir.Value) *ir.Builder  { return t.at(point{op, true}) }

// commit puts the new code in place.
func (t *tracer) commit() {
	for _, f := range t.funcs {
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			if r := t.added[point{v, false}]; r != nil {
				b.Splice(r)
			}
			b.Keep(v)
			if r := t.added[point{v, true}]; r != nil {
				b.Splice(r)
			}
		})
	}
}

// object returns the object of p, a pointer of f or an integer that was made from one.
func (t *tracer) object(f *ir.Func, p *ir.Value) object {
	if !t.checked[f] {
		return everything(f)
	}
	o, ok := t.objects[p]
	if !ok {
		o = t.trace(f, p)
		t.objects[p] = o
	}
	return o
}

func (t *tracer) trace(f *ir.Func, p *ir.Value) object {
	from := t.sources(p)
	switch {
	case from == nil:
		return t.root(f, p)
	case len(from) == 1 && p.Op.Has(ir.Lanewise):
		return t.object(f, from[0])
	}
	// What the function's own region defines has one value in a call, and is visible wherever it flows.
	if roots := t.roots(p); len(roots) == 1 && (roots[0].Region() == nil || roots[0].Region() == f.Body) {
		if o := t.object(f, roots[0]); !o.size.Type.Varying() {
			return o
		}
	}
	if analysis.IsMerge(p) {
		return t.merge(f, p)
	}
	return t.mirror(f, p)
}

// carriers says which arguments an operation may take its lanes from.
var carriers = map[ir.Op][]int{
	ir.Index: {0}, ir.Splat: {0}, ir.Opaque: {0},
	ir.Select: {1, 2}, ir.Extract: {0}, ir.Insert: {0, 2}, ir.Permute: {0}, ir.Shuffle: {0, 1},
}

// sources returns the values whose objects p inherits, or nil if p is a root.
func (t *tracer) sources(p *ir.Value) (from []*ir.Value) {
	switch {
	case analysis.IsMerge(p):
		for _, use := range t.flow.Sources(p) {
			from = append(from, use.Value())
		}
	case p.Op == ir.Bitcast && p.Args[0].Type.Lanes == p.Type.Lanes:
		return p.Args
	case p.Op == ir.Add, p.Op == ir.Sub, p.Op == ir.And, p.Op == ir.Or:
		if wasPointer(p.Args[1], maxDisguise) && !wasPointer(p.Args[0], maxDisguise) {
			return p.Args[1:]
		}
		return p.Args[:1]
	}
	for _, i := range carriers[p.Op] {
		from = append(from, p.Args[i])
	}
	return from
}

// maxDisguise is the depth of integer arithmetic through which a pointer is recognized.
const maxDisguise = 6

func wasPointer(v *ir.Value, depth int) bool {
	return v.Type.Elem == ir.Ptr || depth > 0 && v.Op.Has(ir.Lanewise) &&
		slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return wasPointer(a, depth-1) })
}

// roots returns all that p may come from, but null.
func (t *tracer) roots(p *ir.Value) (roots []*ir.Value) {
	seen := map[*ir.Value]bool{p: true}
	for work := []*ir.Value{p}; len(work) > 0; work = work[1:] {
		from := t.sources(work[0])
		if from == nil && work[0].Op != ir.Const && work[0].Op != ir.Undef {
			roots = append(roots, work[0])
		}
		for _, v := range from {
			if !seen[v] {
				seen[v], work = true, append(work, v)
			}
		}
	}
	return roots
}

// mirror moves the parts of objects among lanes as p moves pointers.
func (t *tracer) mirror(f *ir.Func, p *ir.Value) object {
	args := [2][]*ir.Value{slices.Clone(p.Args), slices.Clone(p.Args)}
	b := t.before(p)
	for _, i := range carriers[p.Op] {
		for k, part := range t.object(f, p.Args[i]).spread(b, p.Args[i]) {
			args[k][i] = part
		}
	}
	var parts []*ir.Value
	for k, typ := range partTypes(p) {
		parts = append(parts, b.Emit(p.Op, typ, args[k]...))
		parts[k].Aux = p.Aux
	}
	return objectOf(parts)
}

// merge passes the object of a merge through two variables, which promotion turns into merges.
func (t *tracer) merge(f *ir.Func, p *ir.Value) object {
	var b *ir.Builder
	if p.Op == ir.Param {
		b = t.before(p.Region().Values[0])
	} else {
		b = t.after(p.Target())
	}
	var cells, parts []*ir.Value
	for k, typ := range partTypes(p) {
		cells = append(cells, f.Slot(typ.Size(), &ir.Variable{Align: typ.Size()}))
		parts = append(parts, b.Load(typ, cells[k]))
	}
	// The loads go first: the region's first operation may be the one that stores the next values.
	values := b.Region.Values
	b.Region.Values = slices.Concat(values[len(values)-2:], values[:len(values)-2])
	t.objects[p] = objectOf(parts)
	for _, use := range t.flow.Sources(p) {
		o, b := t.object(f, use.Value()), t.before(use.User)
		for k, part := range o.spread(b, p) {
			b.Store(cells[k], part)
		}
	}
	return objectOf(parts)
}

// root returns the object of a pointer that comes from no other in its function.
func (t *tracer) root(f *ir.Func, p *ir.Value) object {
	sized := func(size int64, v *ir.Variable) object {
		return object{p, f.Const(ir.I64.Uniform(), size), describe(v, t.Width)}
	}
	global, isGlobal := p.Aux.(*ir.Global)
	switch {
	case p.Op == ir.Slot:
		return sized(p.Int, p.Aux.(*ir.Variable))
	case isGlobal:
		return sized(global.Size, global.Variable)
	case p.Op == ir.Const, p.Op == ir.Undef, p.Op == ir.Addr:
		return nothing(f)
	case p.Op == ir.Alloca:
		return object{start: p, size: p.Args[0]}
	case p.Op == ir.Param && p.Type.Elem == ir.Ptr:
		return t.parameter(f, p)
	case p.Op == ir.Result && p.Type.Elem == ir.Ptr && p.Target().Op == ir.Call && p.Target().Callee().Body != nil:
		return t.result(p)
	case p.Op == ir.Load && f.Has(ir.Task) && analysis.Object(p.Args[0]) == f.Body.Params[0]:
		return t.taskArgument(f, p)
	case p.Op == ir.Load && allocation(p) != nil:
		b := t.after(p)
		return object{start: p, size: b.Op(ir.Select, b.OpConst(ir.Eq, p, 0), b.I64(0), allocation(p).Args[2])}
	case p.Op.Has(ir.Reads) && p.Type.Elem == ir.Ptr:
		return t.refuse(f, p.Pos, "is read from memory here; keep it in a local variable or a parameter")
	}
	return t.refuse(f, p.Pos, "is made here, from something that is no array or variable")
}

// allocation returns the call whose new memory the load fetches, or nil.
func allocation(load *ir.Value) *ir.Value {
	values := load.Region().Values
	for _, v := range slices.Backward(values[:slices.Index(values, load)]) {
		if calls(v, heapAlloc) && v.Args[0] == load.Args[0] {
			return v
		}
	}
	return nil
}

// describe names a variable, and says in what units to count it.
func describe(v *ir.Variable, lanes int) Slice {
	switch {
	case v == nil:
		return Slice{}
	case v.Type == nil || !v.Type.IsSequence():
		return Slice{Name: v.Name}
	}
	return Slice{v.Name, types.Layout{Lanes: lanes}.Size(v.Type.Elem)}
}

// refuse reports that the current access cannot be checked, because of what its pointer does at pos.
func (t *tracer) refuse(f *ir.Func, pos source.Pos, what string) object {
	if !t.refused[t.use] {
		t.refused[t.use] = true
		d := t.Log.Errorf(source.At(t.use), "cannot check the bounds of this access: it is not known what its pointer points into")
		d.Notef(source.At(pos), "the pointer %s", what)
		d.Notef(source.Span{}, "for goispc gen, a line //goispc:unchecked above an export leaves out its checks")
	}
	return nothing(f)
}
