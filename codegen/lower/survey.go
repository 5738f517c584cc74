package lower

import (
	"slices"

	"github.com/goispc/goispc/frontend/ast"
)

// A goal is where a jump leads: the end of a loop or switch, or of one iteration.
type goal struct {
	stmt      ast.Stmt
	iteration bool
}

// returning is the goal of a return.
var returning goal

// A plan says how the jumps of a function are lowered.
//
// A jump is plain if every lane still running inside its goal takes it: then it leaves
// regions at once. It is masked if lanes may be waiting between it and its goal, on the
// other side of a varying if or at an inner goal: then it only switches its lanes off.
type plan struct {
	masked map[ast.Stmt]bool
	parted map[goal]bool // lanes may wait at it
	left   map[goal]bool // a plain jump leads to it

	// Labels, and the cases of tangled switches, are numbered from 1 in order of appearance.
	labels   map[*ast.Label]int64
	marks    int64
	contains map[ast.Stmt]marks
	tangled  map[*ast.Switch]bool // it has cases or labels inside other statements
}

// marks are the numbers after first, up to last.
type marks struct{ after, last int64 }

// A jump is a break, continue or return.
type jump struct {
	stmt ast.Stmt
	goal goal
}

func survey(f *ast.Func) *plan {
	p := &plan{
		masked: map[ast.Stmt]bool{}, parted: map[goal]bool{}, left: map[goal]bool{},
		labels: map[*ast.Label]int64{}, contains: map[ast.Stmt]marks{}, tangled: map[*ast.Switch]bool{},
	}
	for _, label := range f.Labels {
		p.labels[label] = 0
	}
	p.arrive(returning, p.visit(f.Body, false), false)
	return p
}

// visit returns the jumps that lead out of s. numberCases says that the enclosing switch is tangled.
func (p *plan) visit(s ast.Stmt, numberCases bool) (out []jump) {
	before := p.marks
	switch s := s.(type) {
	case *ast.Block:
		if s != nil {
			for _, inner := range s.Stmts {
				out = append(out, p.visit(inner, numberCases)...)
			}
		}
	case *ast.If:
		out = append(p.visit(s.Then, numberCases), p.visit(s.Else, numberCases)...)
		p.mask(out, s.Cond.Type().IsVarying())
	case *ast.Loop:
		out = p.arrive(goal{s, true}, p.visit(s.Body, numberCases), false)
		out = p.arrive(goal{s, false}, out, s.Cond != nil && s.Cond.Type().IsVarying())
	case *ast.Switch:
		mayHoldLabel := len(p.labels) > 0 && !s.Varying
		p.tangled[s] = mayHoldLabel || len(sections(s)) != len(s.Cases)
		out = p.visit(s.Body, p.tangled[s])
		p.mask(out, s.Tag.Type().IsVarying())
		out = p.arrive(goal{s, false}, out, false)
	case *ast.Foreach:
		p.arrive(goal{s, true}, p.visit(s.Body, false), false)
	case *ast.ForeachActive:
		p.arrive(goal{s, true}, p.visit(s.Body, false), false)
	case *ast.ForeachUnique:
		p.arrive(goal{s, true}, p.visit(s.Body, false), false)
	case *ast.Unmasked:
		out = p.visit(s.Body, numberCases)
	case *ast.Break:
		out = []jump{{s, goal{s.Target, false}}}
	case *ast.Continue:
		out = []jump{{s, goal{s.Target, true}}}
	case *ast.Return:
		out = []jump{{s, returning}}
	case *ast.Case:
		if numberCases {
			p.marks++
		}
	case *ast.Labeled:
		if _, used := p.labels[s.Label]; used {
			p.marks++
			p.labels[s.Label] = p.marks
		}
	}
	if p.marks > before {
		p.contains[s] = marks{before, p.marks}
	}
	return out
}

func (p *plan) mask(jumps []jump, lanesWait bool) {
	if lanesWait {
		for _, j := range jumps {
			p.masked[j.stmt] = true
		}
	}
}

// arrive settles the jumps that lead to g, and returns those that pass it.
// lanesWait says that lanes come to g by another way too.
func (p *plan) arrive(g goal, jumps []jump, lanesWait bool) []jump {
	jumps = slices.DeleteFunc(jumps, func(j jump) bool {
		if j.goal == g && p.masked[j.stmt] {
			p.parted[g] = true
		} else if j.goal == g {
			p.left[g] = true
		}
		return j.goal == g
	})
	p.mask(jumps, lanesWait || p.parted[g])
	return jumps
}
