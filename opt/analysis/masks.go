package analysis

import "github.com/goispc/goispc/codegen/ir"

// Subset reports whether every lane that is on in a is known to be on in b.
func Subset(a, b *ir.Value) bool {
	effort := 48
	return subset(a, b, &effort)
}

func subset(a, b *ir.Value, effort *int) bool {
	a, b = a.Resolve(), b.Resolve()
	if a == b || b.IsTrue() || a.Is(0) {
		return true
	}
	if *effort--; *effort < 0 {
		return false
	}
	switch a.Op {
	case ir.And:
		if subset(a.Args[0], b, effort) || subset(a.Args[1], b, effort) {
			return true
		}
	case ir.Or:
		return subset(a.Args[0], b, effort) && subset(a.Args[1], b, effort)
	case ir.Param:
		if first, next, ok := Carried(a); ok {
			return subset(first, b, effort) && subset(next, a, effort)
		}
	case ir.Result:
		if when := a.Target(); when.Op == ir.When && when.Body().Last().Op == ir.Yield {
			return subset(when.Args[1+a.Int], b, effort) && subset(when.Body().Last().Args[a.Int], b, effort)
		}
	}
	return b.Op == ir.Or && (subset(a, b.Args[0], effort) || subset(a, b.Args[1], effort))
}

// A MaskTree arranges masks so that each is a subset of its ancestors. The root, nil,
// stands for all lanes. Unlike Subset, it can also name a superset of two masks.
type MaskTree struct {
	nodes map[*ir.Value]*maskNode
}

type maskNode struct {
	mask   *ir.Value
	parent *maskNode
	far    *maskNode // an ancestor, so spaced that any other is a logarithmic number of steps away
	depth  int
}

// NewMaskTree returns a tree that grows as it is asked.
func NewMaskTree() *MaskTree {
	root := new(maskNode)
	root.parent, root.far = root, root
	return &MaskTree{map[*ir.Value]*maskNode{nil: root}}
}

func (t *MaskTree) node(m *ir.Value) *maskNode {
	n := t.nodes[m]
	if n == nil {
		p := t.node(t.superset(m))
		n = &maskNode{mask: m, parent: p, far: p, depth: p.depth + 1}
		if p.depth-p.far.depth == p.far.depth-p.far.far.depth {
			n.far = p.far.far
		}
		t.nodes[m] = n
	}
	return n
}

// above returns the ancestor of n at a depth, or n if that is no deeper.
func (n *maskNode) above(depth int) *maskNode {
	for n.depth > depth {
		if n.far.depth >= depth {
			n = n.far
		} else {
			n = n.parent
		}
	}
	return n
}

func (t *MaskTree) superset(m *ir.Value) *ir.Value {
	switch m.Op {
	case ir.And: // lowering puts the execution mask first
		return t.Normal(m.Args[0])
	case ir.Or:
		return t.Join(t.Normal(m.Args[0]), t.Normal(m.Args[1]))
	case ir.Param:
		if first, next, ok := Carried(m); ok && Subset(next, m) {
			return t.Normal(first)
		}
	case ir.Result:
		if when := m.Target(); when.Op == ir.When && when.Args[1+m.Int].Is(0) && when.Body().Last().Op == ir.Yield {
			return t.Normal(when.Body().Last().Args[m.Int])
		}
	}
	return nil
}

// Normal returns the node of m, which is the root if m is full.
func (*MaskTree) Normal(m *ir.Value) *ir.Value {
	if m = m.Resolve(); m.IsTrue() {
		return nil
	}
	return m
}

// Parent returns the nearest superset of m.
func (t *MaskTree) Parent(m *ir.Value) *ir.Value { return t.node(m).parent.mask }

// Join returns the nearest superset of both a and b.
func (t *MaskTree) Join(a, b *ir.Value) *ir.Value {
	x, y := t.node(a), t.node(b)
	for x, y = x.above(y.depth), y.above(x.depth); x != y; {
		if x.far != y.far {
			x, y = x.far, y.far
		} else {
			x, y = x.parent, y.parent
		}
	}
	return x.mask
}

// Meet returns a superset of the lanes that are in both a and b: the deeper of the two.
func (t *MaskTree) Meet(a, b *ir.Value) *ir.Value {
	if t.node(a).depth > t.node(b).depth {
		return a
	}
	return b
}

// Within reports whether a is b or lies below it.
func (t *MaskTree) Within(a, b *ir.Value) bool { return t.Join(a, b) == b }
