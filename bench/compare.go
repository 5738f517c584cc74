package bench

import (
	"bytes"
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/invoke"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/signature"
)

// A Variant is one build of the function.
type Variant struct {
	Target, Toggle string
	// Base is the index of the earlier variant that this one is held against. The first is its own.
	Base     int
	Program  *jit.Program
	Function *signature.Function
}

// Options say how to compare.
type Options struct {
	// Duration is how long to spend on each variant, if its ten rounds take no longer.
	Duration time.Duration
	// Tolerance is as in [invoke.Value.Compare].
	Tolerance float64
	// Progress, if not nil, hears what part of the timing is over.
	Progress func(fraction float64)
}

// leastRounds is enough for a confidence interval, ours or benchstat's.
const leastRounds = 10

// An entrant is a variant that is ready to run.
type entrant struct {
	Variant
	*Row
	run     func(context.Context) error
	results []invoke.Value // what it leaves behind; nil if that is not the same twice
	written []int          // the arrays that it changes
	twin    *entrant       // an earlier one with the same code, if any
}

// Compare calls each variant on the arguments. Only a failure of a variant that others are held
// against is an error: that of any other is in its row.
func Compare(ctx context.Context, variants []Variant, arguments []invoke.Value, o Options) (*Report, error) {
	call, err := invoke.NewCall(variants[0].Function, arguments, invoke.WidestGang)
	if err != nil {
		return nil, err
	}
	defer call.Close()
	report := &Report{Entry: variants[0].Function.Name, Rows: make([]Row, len(variants))}
	var field []*entrant
	for i, v := range variants {
		report.Rows[i] = Row{Target: v.Target, Toggle: v.Toggle, Against: v.Base, CodeSize: codeSize(v.Program.Image())}
		field = append(field, &entrant{Variant: v, Row: &report.Rows[i]})
		err := field[i].qualify(ctx, call, field, o.Tolerance)
		if slices.ContainsFunc(variants, func(other Variant) bool { return other.Base == i }) {
			if err != nil {
				return nil, err
			}
			continue
		}
		if field[i].results = nil; err != nil {
			field[i].Results, field[i].Detail = Fails, err.Error()
		}
	}
	return report, race(ctx, call, field, o)
}

// qualify finds out whether e, the last of the field, is worth timing, and checks its results.
func (e *entrant) qualify(ctx context.Context, call *invoke.Call, field []*entrant, tolerance float64) (err error) {
	base := field[e.Base]
	if !reflect.DeepEqual(e.Function.Params, base.Function.Params) || !reflect.DeepEqual(e.Function.Result, base.Function.Result) {
		return fmt.Errorf("for %s the function is %v, which needs other arguments", e.Variant.Target, e.Function)
	}
	for i, other := range field[:len(field)-1] {
		if (other == base || other.Base == e.Base) && sameCode(e.Program.Image(), other.Program.Image()) {
			e.twin, e.SameCodeAs, e.results = other, &i, other.results
			if e.Results = Same; other != base {
				e.Results, e.Detail = other.Results, other.Detail
			}
			return nil
		}
	}
	if e.run, err = call.Bind(e.Program, e.Function); err != nil {
		return err
	}
	if err := e.observe(ctx, call); err != nil {
		return err
	}
	e.Results, e.Detail = judge(e.results, base.results, tolerance)
	return nil
}

// observe runs e twice, and keeps the results if they are repeatable.
func (e *entrant) observe(ctx context.Context, call *invoke.Call) error {
	for range 2 {
		call.Reset()
		if err := e.run(ctx); err != nil {
			return err
		}
		now := call.Outcome()
		if e.results != nil && !slices.EqualFunc(now, e.results, func(a, b invoke.Value) bool { return bytes.Equal(a.Bytes, b.Bytes) }) {
			now = nil
		}
		e.results = now
	}
	for i := range call.Arrays {
		if call.Changed(i) {
			e.written = append(e.written, i)
		}
	}
	return nil
}

func judge(got, want []invoke.Value, tolerance float64) (verdict Verdict, detail string) {
	switch {
	case want == nil:
		return Unchecked, "the default's results change from call to call"
	case got == nil:
		return Differ, "the results change from call to call"
	}
	worst := 0.0
	for i := range got {
		relative, err := got[i].Compare(want[i], tolerance)
		if err != nil {
			return Differ, err.Error()
		}
		worst = max(worst, relative)
	}
	if worst > 0 {
		return Rounded, fmt.Sprintf("by up to %.1e", worst)
	}
	return Same, ""
}

// race times the entrants that run and have code of their own.
func race(ctx context.Context, call *invoke.Call, field []*entrant, o Options) error {
	timed := slices.DeleteFunc(slices.Clone(field), func(e *entrant) bool { return e.twin != nil || e.Results == Fails })
	var written []int
	for _, e := range timed {
		written = append(written, e.written...)
	}
	slices.Sort(written)
	written = slices.Compact(written)
	var contestants []Contestant
	for _, e := range timed {
		contestants = append(contestants, e.contestant(ctx, call, written))
	}
	call.Reset()
	samples, err := Race{Duration: o.Duration * time.Duration(len(timed)), Rounds: leastRounds, Progress: o.Progress}.Run(contestants)
	if err != nil {
		return err
	}
	for i, e := range timed {
		e.samples = samples[i]
		e.Nanoseconds, e.Spread = summarize(e.samples)
		base := field[e.Base]
		for base.twin != nil {
			base = base.twin
		}
		if e.Speedup = 1; base != e {
			e.Speedup, e.Noise = speedup(base.samples, e.samples)
		}
	}
	return nil
}

// contestant calls e. Before each call it restores the arrays that any variant writes, off the clock.
func (e *entrant) contestant(ctx context.Context, call *invoke.Call, written []int) Contestant {
	if written == nil {
		return Timed(func(times int) (err error) {
			for ; times > 0 && err == nil; times-- {
				err = e.run(ctx)
			}
			return err
		})
	}
	epoch := time.Now()
	return func(times int) (elapsed time.Duration, err error) {
		for ; times > 0 && err == nil; times-- {
			for _, i := range written {
				call.Restore(i)
			}
			idle, start := time.Since(epoch), time.Since(epoch) // Their difference is the cost of the clock.
			err = e.run(ctx)
			elapsed += time.Since(epoch) - start - (start - idle)
		}
		return elapsed, err
	}
}

func sameCode(a, b *link.Image) bool {
	return bytes.Equal(a.Text, b.Text) && bytes.Equal(a.Data, b.Data) &&
		slices.Equal(a.Imports, b.Imports) && slices.Equal(a.Pointers, b.Pointers)
}

// codeSize returns the bytes in the functions of the objects.
func codeSize(image *link.Image) (size uint64) {
	for _, s := range image.Symbols {
		if s.Function && !s.Supplied {
			size += s.Size
		}
	}
	return size
}
