package llvm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goispc/goispc/targets"
)

// A Signature is the type of a function, with each part as LLVM spells it.
type Signature struct {
	Result string
	Params []string
}

// Intrinsic returns the signature of the intrinsic with the given name, such as
// "llvm.sqrt". An overloaded one has the given parameters, and the first of
// the possible results that goes with them.
func (l *Library) Intrinsic(t *targets.Target, name string, params, results []string) (Signature, error) {
	id := l.c.LookupIntrinsicID(name, uintptr(len(name)))
	if id == 0 {
		return Signature{}, fmt.Errorf("LLVM %d has no such intrinsic", l.Version.Major)
	}
	if l.c.IntrinsicIsOverloaded(id) == 0 {
		return l.fixedSignature(id), nil
	}
	for _, result := range results {
		if sig := (Signature{result, params}); l.matches(t, name, sig) {
			return sig, nil
		}
	}
	return Signature{}, errors.New("no form of it takes (" + strings.Join(params, ", ") + ")")
}

func (l *Library) fixedSignature(id uint32) Signature {
	context := l.c.ContextCreate()
	defer l.c.ContextDispose(context)
	text := l.c.takeMessage(l.c.PrintTypeToString(l.c.IntrinsicGetType(context, id, nil, 0)))
	result, params, _ := strings.Cut(strings.TrimSuffix(text, ")"), " (")
	if params == "" {
		return Signature{Result: result}
	}
	return Signature{result, strings.Split(params, ", ")}
}

// matches tries a call, because the C API does not tell how an intrinsic is overloaded.
// The call's operands are made up, so only complaints about types count.
func (l *Library) matches(t *targets.Target, name string, sig Signature) bool {
	args := make([]string, len(sig.Params))
	for i, p := range sig.Params {
		args[i] = p + " zeroinitializer"
		if strings.HasPrefix(p, "i") {
			args[i] = p + " 1"
		}
	}
	text := fmt.Sprintf("declare %s @%q(%s)\ndefine void @probe() {\n call %[1]s @%[2]q(%[4]s)\n ret void\n}",
		sig.Result, name, strings.Join(sig.Params, ", "), strings.Join(args, ", "))
	_, err := l.Compile(text, Job{Target: t, Output: Text})
	if err == nil {
		return true
	}
	for _, complaint := range []string{"error:", "incorrect", "not mangled"} {
		if strings.Contains(err.Error(), complaint) {
			return false
		}
	}
	return true
}
