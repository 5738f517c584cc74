// Package bounds makes a module safe to call from a language that checks its indices.
//
// [Close] runs before the passes, and leaves the exports as the only way in. [Insert] runs
// once variables are in registers and small functions are inlined. It traces each access to
// the object that its pointer came from, and tests the access against that object's size:
//
//	x = gather (index[4] a, i), m
//	=>   when m & (i >= size/4) unlikely { call @__goispc_fail ...; unreachable }
//	     x = gather (index[4] a, i), m
//
// Where a loop's counters bound an index, one test ahead of the loop chooses a copy
// without the check. So a call fails only if it comes to an access that is wrong.
//
// A check compares addresses at run time, so a wrong guess at a pointer's object could fail a
// good program, but never pass a bad access. Nothing that a faulty program can falsify is
// trusted: not NoWrap, not Assume, and not that a variable has been set.
//
// It imports the IR and its analyses.
package bounds
