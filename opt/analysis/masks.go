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
	nodes map[*ir.Value]maskNode
}

type maskNode struct {
	parent *ir.Value
	depth  int
}

// NewMaskTree returns a tree that grows as it is asked.
func NewMaskTree() *MaskTree { return &MaskTree{map[*ir.Value]maskNode{}} }

func (t *MaskTree) node(m *ir.Value) maskNode {
	n, ok := t.nodes[m]
	if !ok && m != nil {
		n.parent = t.superset(m)
		n.depth = t.node(n.parent).depth + 1
		t.nodes[m] = n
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
func (t *MaskTree) Parent(m *ir.Value) *ir.Value { return t.node(m).parent }

// Join returns the nearest superset of both a and b.
func (t *MaskTree) Join(a, b *ir.Value) *ir.Value {
	for a != b {
		if t.node(a).depth < t.node(b).depth {
			a, b = b, a
		}
		a = t.Parent(a)
	}
	return a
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
