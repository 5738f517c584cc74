package randprog

import "slices"

// A Program is one exported function with the helpers, tables and globals that it uses.
type Program struct {
	seed    uint64
	profile *profile
	entry   *function
}

// An element is the type of a variable or of an array's items: a scalar, which is one field, or a struct.
type element struct {
	name   string // a struct's; empty for a scalar
	fields []field
}

// A field's bounds hold wherever it is read, because the generator fits each value that it stores.
type field struct {
	kind   kind
	bounds bounds
}

func scalarOf(k kind, b bounds) *element { return &element{fields: []field{{k, b}}} }

func (e *element) isStruct() bool { return e.name != "" }

// A holder says how a variable holds its element.
type holder uint8

const (
	direct holder = iota
	reference
	array
	pointer        // a uniform pointer to uniform elements
	varyingPointer // a varying pointer to uniform elements
)

// A role is what a variable means to the generator and to the choice of inputs.
type role uint8

const (
	ordinary role = iota
	linear        // counts up by one from lane to lane
	counter       // a small loop counter, such as a row number
	length        // the parameter that gives the number of elements
	total         // accumulates, and is read only at the end
	cursor        // the number of elements packed so far
	visits        // a local array that counts how often the body has run for each element
)

type variable struct {
	name     string
	id       uint64 // picks the variable's stream of input values
	elem     *element
	holder   holder
	length   int // an array's
	varying  bool
	role     role
	readOnly bool
	// global variables stand at file scope: a constant table, or a scalar that the entry first sets to zero.
	global bool
	table  []uint64
	// allLanes says that inactive lanes hold defined values too, so that other lanes may look at them.
	allLanes bool
	// fold is the operator with which a total accumulates.
	fold string
	// pending says that the generator has yet to read the variable's latest value.
	pending bool
}

func (v *variable) indexed() bool   { return v.holder >= array }
func (v *variable) isPointer() bool { return v.holder >= pointer }

type function struct {
	name      string
	qualifier string
	params    []*variable
	result    *element // nil for void
	uniform   bool     // the result is uniform
	pure      bool
	body      []*stmt
}

type exprForm uint8

const (
	constant  exprForm = iota // bits
	place                     // v, v[args[0]], and either with .field
	address                   // v + args[0]
	convert                   // (kind)args[0]
	unary                     // op args[0]
	binary                    // args[0] op args[1]
	logical                   // && and ||
	choice                    // args[0] ? args[1] : args[2]
	library                   // op(args...), lane by lane
	crossLane                 // op(args...), a row of crossLaneOps
	assign                    // args[0] op= args[1], where op may be empty
	increment                 // args[0]++ and the like: op is "+" or "-", and bits is 1 for the postfix form
	invoke                    // fn(args...)
)

// wholeStruct is the field of a place that names all of a struct.
const wholeStruct = -1

// An expr belongs to one parent, so that the shrinker can edit it in place.
type expr struct {
	form   exprForm
	op     string
	kind   kind
	bounds bounds
	args   []*expr
	bits   uint64
	v      *variable
	field  int
	fn     *function
}

func (e *expr) isVarying() bool {
	switch e.form {
	case place, address:
		if e.v.varying || e.v.holder == varyingPointer {
			return true
		}
	case crossLane:
		return crossLaneOps[e.op].varying
	case invoke:
		return !e.fn.uniform
	}
	return slices.ContainsFunc(e.args, (*expr).isVarying)
}

// isScalar reports whether e has a number or a bool as its value.
func (e *expr) isScalar() bool {
	switch e.form {
	case address:
		return false
	case place:
		return e.field != wholeStruct
	case assign:
		return e.args[0].isScalar()
	case invoke:
		return e.fn.result != nil && !e.fn.result.isStruct()
	}
	return true
}

type stmtForm uint8

const (
	declare     stmtForm = iota // vars[0] = exprs..., which are a list for an array or a struct
	evaluate                    // exprs[0]
	branch                      // if exprs[0] blocks[0] else blocks[1]
	forLoop                     // for vars[0] = exprs[0]; exprs[1]; exprs[2]
	whileLoop                   // while exprs[0]
	doLoop                      // do while exprs[0]
	switchOn                    // switch exprs[0], with labels[i] before blocks[i]
	foreach                     // vars[i] = exprs[2i] ... exprs[2i+1]
	eachActive                  // foreach_active (vars[0])
	eachUnique                  // foreach_unique (vars[0] in exprs[0])
	unmasked                    // blocks[0]
	breakOut                    //
	continueOn                  //
	returnValue                 // exprs[0], if there is one
)

// defaultLabel stands for "default" among a switch's labels.
const defaultLabel = -1

type stmt struct {
	form    stmtForm
	keyword string // the spelling, where a form has several
	pragma  string
	vars    []*variable
	exprs   []*expr
	blocks  [][]*stmt
	labels  []int
}

// A usage lists what a program's entry reaches. A function comes after those that it calls.
type usage struct {
	functions []*function
	variables []*variable
}

func (p *Program) usage() *usage {
	u := &usage{}
	u.function(p.entry)
	return u
}

func (u *usage) function(f *function) {
	if !slices.Contains(u.functions, f) {
		u.block(f.body)
		u.functions = append(u.functions, f)
	}
}

func (u *usage) block(list []*stmt) {
	for _, s := range list {
		u.exprs(s.exprs)
		for _, b := range s.blocks {
			u.block(b)
		}
	}
}

func (u *usage) exprs(list []*expr) {
	for _, e := range list {
		if e.v != nil && !slices.Contains(u.variables, e.v) {
			u.variables = append(u.variables, e.v)
		}
		if e.fn != nil {
			u.function(e.fn)
		}
		u.exprs(e.args)
	}
}

// parameters returns those of the entry's parameters that the program uses; the others are left out of
// its source and its calls.
func (u *usage) parameters(entry *function) []*variable {
	return slices.DeleteFunc(slices.Clone(entry.params), func(v *variable) bool { return !slices.Contains(u.variables, v) })
}

func (u *usage) globals() []*variable {
	return slices.DeleteFunc(slices.Clone(u.variables), func(v *variable) bool { return !v.global })
}
