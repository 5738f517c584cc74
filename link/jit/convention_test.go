package jit_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goispc/goispc/link/invoke"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/linktest"
	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/types"
)

var cScalars = []struct {
	name string
	kind types.Kind
}{
	{"signed char", types.Int8}, {"unsigned short", types.Uint16}, {"int", types.Int32}, {"long", types.Int64},
	{"float", types.Float}, {"float", types.Float}, {"float", types.Float}, {"double", types.Double}, {"double", types.Double},
}

// A cType is a random scalar or struct, in C and in our terms.
type cType struct {
	name    string
	members []string // what selects each number
	layout  *signature.Type
}

func randomType(random *rand.Rand, c *strings.Builder) cType {
	s := cScalars[random.IntN(len(cScalars))]
	t := cType{name: s.name, members: []string{""}}
	ours := types.Basic(s.kind, types.Uniform)
	if random.IntN(3) > 0 {
		t = cType{name: fmt.Sprint("struct S", c.Len())}
		ours = &types.Type{Kind: types.Struct, Variability: types.Uniform, Struct: &types.StructDef{Defined: true}}
		fmt.Fprint(c, t.name, " {")
		for i := range 1 + random.IntN(5) {
			if random.IntN(3) == 0 {
				s = cScalars[random.IntN(len(cScalars))]
			}
			fmt.Fprintf(c, " %s m%d;", s.name, i)
			t.members = append(t.members, fmt.Sprint(".m", i))
			ours.Struct.Fields = append(ours.Struct.Fields, types.Field{Type: types.Basic(s.kind, types.Uniform)})
		}
		c.WriteString(" };\n")
	}
	t.layout = signature.Describe(ours, types.Layout{Lanes: 1})
	return t
}

// randomFunction writes a function that returns 1, 2, 3... if its numbers are 1, 2, 3..., and else zeros.
func randomFunction(random *rand.Rand, c *strings.Builder, name string) (f *signature.Function, words []string) {
	result := randomType(random, c)
	f = &signature.Function{Name: name, Symbol: name, Result: result.layout}
	var params []string
	test, n := "1", 0
	for i := range 1 + random.IntN(12) {
		t := randomType(random, c)
		params, f.Params = append(params, fmt.Sprint(t.name, " p", i)), append(f.Params, signature.Field{Type: t.layout})
		var numbers []string
		for _, member := range t.members {
			n++
			test, numbers = test+fmt.Sprintf(" & (p%d%s == %d)", i, member, n), append(numbers, fmt.Sprint(n))
		}
		words = append(words, strings.Join(numbers, ","))
	}
	fmt.Fprintf(c, "%s %s(%s) { int ok = %s; %[1]s r;", result.name, name, strings.Join(params, ", "), test)
	for i, member := range result.members {
		fmt.Fprintf(c, " r%s = ok * %d;", member, i+1)
	}
	c.WriteString(" return r; }\n")
	return f, words
}

func TestStructsByValueAgreeWithGCC(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var c strings.Builder
	calls := map[*signature.Function][]string{}
	for i := range 200 {
		f, words := randomFunction(random, &c, fmt.Sprint("f", i))
		calls[f] = words
	}
	p := load(t, jit.Options{}, linktest.Compile(t, linktest.Source(t, "abi.c", c.String()), "-O0"))
	for f, words := range calls {
		arguments, err := invoke.Parse(f, words)
		if err != nil {
			t.Fatal(err)
		}
		call, err := invoke.NewCall(f, arguments, 1)
		if err != nil {
			t.Fatal(err)
		}
		run, err := call.Bind(p, f)
		if err == nil {
			err = run(t.Context())
		}
		if err != nil {
			t.Fatalf("%s: %v", f.Name, err)
		}
		want := 0.0
		for _, got := range call.Result.Numbers() {
			if want++; got != want {
				t.Errorf("%s returned %v", f.Name, call.Result)
				break
			}
		}
	}
}
