package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
)

// A section is a case and the statements up to the next.
type section struct {
	label *ast.Case
	stmts []ast.Stmt
}

// sections divides the body of s at the cases that stand in it, or in its plain blocks.
// What precedes the first cannot be reached.
func sections(s *ast.Switch) (list []section) {
	var add func(stmts []ast.Stmt)
	add = func(stmts []ast.Stmt) {
		for _, stmt := range stmts {
			switch stmt := stmt.(type) {
			case *ast.Block:
				add(stmt.Stmts)
			case *ast.Case:
				list = append(list, section{label: stmt})
			default:
				if last := len(list) - 1; last >= 0 {
					list[last].stmts = append(list[last].stmts, stmt)
				}
			}
		}
	}
	add(s.Body.Stmts)
	return list
}

func (l *function) switchStmt(s *ast.Switch) {
	lower := func() {
		switch {
		case l.plan.tangled[s]:
			l.tangledSwitch(s)
		case s.Tag.Type().IsVarying():
			l.varyingSwitch(s, l.scalar(s.Tag))
		default:
			l.uniformSwitch(s, l.scalar(s.Tag))
		}
	}
	if s.Varying || l.plan.parted[goal{s, false}] {
		l.deeper(lower)
	} else {
		lower()
	}
}

// matches returns where the tag has the value of c, which is not the default.
func (l *function) matches(tag *ir.Value, c *ast.Case) *ir.Value {
	return l.b.OpConst(ir.Eq, tag, int64(c.Value.Lane(0)))
}

// uniformSwitch nests a block for each section, which follows it, and leaves the right one:
//
//	block ^end { block ^b { block ^a { if tag == 1 {break ^a}; if tag == 2 {break ^b}; break ^end } A } B }
func (l *function) uniformSwitch(s *ast.Switch, tag *ir.Value) {
	list, blocks := sections(s), map[*ast.Case]*ir.Value{}
	var nest func(n int)
	nest = func(n int) {
		if n == 0 {
			l.dispatch(tag, s.Cases, blocks)
			return
		}
		last, mark := list[n-1], l.taken
		l.b.Block(nil, l.arm(func() { blocks[last.label] = l.b.Region.Owner; nest(n - 1) }))
		l.resume(mark, func() { l.list(last.stmts) })
	}
	l.b.Block(nil, l.arm(func() { blocks[nil] = l.b.Region.Owner; nest(len(list)) }))
}

func (l *function) dispatch(tag *ir.Value, cases []*ast.Case, blocks map[*ast.Case]*ir.Value) {
	otherwise := blocks[nil]
	for _, c := range cases {
		if c.Value == nil {
			otherwise = blocks[c]
		} else {
			l.provided(l.matches(tag, c), func() { l.b.Break(blocks[c]) })
		}
	}
	l.b.Break(otherwise)
}

// varyingSwitch runs each section in turn, with the lanes that match it or fall into it.
func (l *function) varyingSwitch(s *ast.Switch, tag *ir.Value) {
	none := l.out.False(l.layout.Lanes)
	matched, hits := none, map[*ast.Case]*ir.Value{}
	for _, c := range s.Cases {
		if c.Value != nil {
			hits[c] = l.matches(tag, c)
			matched = l.b.Op(ir.Or, matched, hits[c])
		}
	}
	falling := none
	for _, section := range sections(s) {
		hit := hits[section.label]
		if hit == nil {
			hit = l.b.Op(ir.Not, matched)
		}
		m, mark, jumped := l.b.Op(ir.Or, falling, l.and(hit)), l.taken, false
		l.under(m, func() { jumped = l.list(section.stmts) })
		if falling = none; !jumped {
			falling = l.remaining(m, mark)
		}
	}
}
