package emit

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/types"
)

// declareVariables puts each variable in the function's scope, unless an earlier one has
// its name. Such a variable gets a scope of its own, which opens where it is first
// mentioned and lasts to the end of the innermost region that holds every mention.
func (s *debugScope) declareVariables() {
	var order []*ir.Variable
	first := map[*ir.Variable]*ir.Value{}
	mention := func(x, at *ir.Value) {
		variable := variableOf(x)
		if !s.shows(variable) {
			return
		}
		if x.Op == ir.Slot {
			s.slots[variable] = x
		}
		if first[variable] == nil {
			order, first[variable] = append(order, variable), at
		}
		for owner := first[variable].Region().Owner; owner != nil && !at.Inside(owner); owner = owner.Region().Owner {
			first[variable] = owner
		}
	}
	body := s.f.source.Body
	for _, p := range body.Params {
		mention(p, body.Values[0])
	}
	body.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			if a.Op == ir.Slot {
				mention(a, v)
			}
		}
		for _, x := range defined(v) {
			mention(x, v)
		}
	})

	s.shadowing = map[*ir.Value][]*ir.Variable{}
	taken := map[string]bool{}
	for _, variable := range order {
		if taken[variable.Name] {
			s.shadowing[first[variable]] = append(s.shadowing[first[variable]], variable)
		} else {
			s.declare(variable)
		}
		taken[variable.Name] = true
	}
}

// variableOf returns the variable that x is the slot of, or else a value of, or nil.
func variableOf(x *ir.Value) *ir.Variable {
	switch {
	case x.Op == ir.Slot:
		return x.Aux.(*ir.Variable)
	case x.Holds != nil:
		return x.Holds.Variable
	}
	return nil
}

// defined returns v, its results and the parameters of its regions.
func defined(v *ir.Value) []*ir.Value {
	list := append([]*ir.Value{v}, v.Results...)
	for _, r := range v.Regions {
		list = append(list, r.Params...)
	}
	return list
}

func (s *debugScope) declare(v *ir.Variable) {
	file, line := s.place(v.Pos)
	node := ll.Define(s.out, &metadata.DILocalVariable{Scope: s.scope, Name: v.Name, File: file, Line: line, Type: s.describe(v.Type)})
	s.variables[v] = localVariable{node, s.location()}
	if slot := s.slots[v]; slot != nil {
		s.tell("llvm.dbg.declare", s.variables[v], s.f.value(slot), expression())
	}
}

func (s *debugScope) tell(intrinsic string, v localVariable, x ll.Value, where *metadata.DIExpression) {
	current := s.f.Location
	s.f.Location = v.location
	s.f.Intrinsic(intrinsic, ll.Void, &metadata.Value{Value: x}, &metadata.Value{Value: v.node}, &metadata.Value{Value: where})
	s.f.Location = current
}

// assigned says that x is now what a part of a variable holds, if v is assigned to one.
func (s *debugScope) assigned(v *ir.Value, x ll.Value) {
	if s == nil || v.Holds == nil || x == nil || s.variables[v.Holds.Variable].node == nil {
		return
	}
	variable, offset, size := v.Holds.Variable, v.Holds.Offset, v.Type.Size()
	part := s.partAt(variable.Type, offset)
	if part == nil || int64(part.Kind.Bytes()) != v.Type.Elem.Size() || v.Type.Varying() && size != s.layout.Size(part) {
		return
	}
	// The passes may have found that one value serves for all the lanes of a varying part.
	for at := offset; at < offset+s.layout.Size(part); at += size {
		where := expression()
		if size != s.layout.Size(variable.Type) {
			where = expression(enum.DwarfOpLLVMFragment, metadata.UintLit(8*at), metadata.UintLit(8*size))
		}
		s.tell("llvm.dbg.value", s.variables[variable], x, where)
	}
}

// partAt returns the scalar that starts at an offset within a t, or nil.
func (d *debugUnit) partAt(t *types.Type, offset int64) *types.Type {
	switch {
	case offset >= d.layout.Size(t) || t.IsSlice():
		return nil
	case t.IsSequence():
		return d.partAt(t.Elem, offset%d.layout.Size(t.Elem))
	case t.Kind == types.Struct:
		for i := t.NumFields() - 1; i >= 0; i-- {
			if start := d.layout.Offset(t, i); start <= offset {
				return d.partAt(t.Part(i), offset-start)
			}
		}
	case offset == 0:
		return t
	}
	return nil
}
