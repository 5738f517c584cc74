package passes

import (
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
)

// reviewPragmas takes from each loop a wish to be unrolled that will not be met, and says why.
// It runs when full unrolling has had its last chance, so the wishes that it leaves are counts.
func reviewPragmas(c *context, f *ir.Func) bool {
	c.review(f.Body)
	return false
}

// review returns the size that r will have once its loops are unrolled.
func (c *context) review(r *ir.Region) (size int64) {
	for _, v := range r.Values {
		var within int64
		for _, inner := range v.Regions {
			within += c.review(inner)
		}
		if wish := wishOf(v); wish == ir.UnrollFully || wish > ir.UnrollNever {
			if why, advice := c.obstacle(v, within); why != "" || c.quiet {
				v.Aux = nil
				c.refusePragma(v, why, advice)
			} else {
				within *= 2 * int64(wish) // with the remainder
			}
		}
		size += 1 + within
	}
	return size
}

// obstacle says what keeps a loop, whose body has the given size, from being unrolled.
func (c *context) obstacle(loop *ir.Value, size int64) (why, advice string) {
	wish := wishOf(loop)
	switch {
	case c.Opt.Level == 0:
		return "nothing is unrolled at -O0", "compile with -O1 or above"
	case !c.Opt.UnrollLoops:
		return "--opt=disable-loop-unroll is given", "leave that flag out"
	case c.goesToWaves(loop) && (loop.Op == ir.Foreach || wish == ir.UnrollFully):
		return "a GPU shares a foreach among its waves", "unroll a loop inside the foreach"
	case wish != ir.UnrollFully && int64(wish)*size <= maxUnrolledOnRequest:
		return "", ""
	}
	if _, known := mostTrips(loop); !known && wish == ir.UnrollFully {
		return "the number of iterations is not known at compile time", "give a count, such as #pragma unroll 4"
	}
	return fmt.Sprintf("the copies would have more than %d operations", maxUnrolledOnRequest), "give a smaller count"
}

func (c *context) refusePragma(loop *ir.Value, why, advice string) {
	c.missed(loop, advice, "not unrolled as its pragma asks: %s", why)
	if !c.quiet && !c.warned[loop.Pos] {
		c.warned[loop.Pos] = true
		c.Log.Perff(source.At(loop.Pos), "#pragma unroll is not honoured: %s", why).Notef(source.Span{}, "%s", advice)
	}
}
