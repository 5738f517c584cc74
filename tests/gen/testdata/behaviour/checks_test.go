package behaviour

import (
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// failure returns the text of f's panic, which must be a runtime.Error.
func failure(f func()) (text string) {
	defer func() {
		if p := recover(); p != nil {
			text = p.(runtime.Error).Error()
		}
	}()
	f()
	return ""
}

var (
	//go:embed checks.ispc
	checksSource string
	//go:embed pointers.ispc
	pointersSource string
)

// An outcome is the panic that a call should end in, if any, and the comment on its line.
type outcome struct {
	line, want string
	call       func()
}

// rooms holds the slices from ints, each with a neighbour on either side, which must stay zero.
var rooms [][]int32

func ints(n int) []int32 {
	rooms = append(rooms, make([]int32, n+2))
	return rooms[len(rooms)-1][1 : n+1]
}

func expect(t *testing.T, file, source string, outcomes []outcome) {
	for _, c := range outcomes {
		line := 1 + slices.IndexFunc(strings.Split(source, "\n"), func(s string) bool { return strings.HasSuffix(s, "// "+c.line) })
		pattern := fmt.Sprintf(`^%s:%d:\d+: %s$`, file, line, strings.ReplaceAll(regexp.QuoteMeta(c.want), "N", `-?\d+`))
		if got := failure(c.call); (got == "") != (c.want == "") || got != "" && !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("%s panics with %q, want %q at line %d", c.line, got, c.want, line)
		}
	}
	for _, room := range rooms {
		equal(t, room[0]|room[len(room)-1], 0)
	}
}

func TestFailures(t *testing.T) {
	expect(t, "checks.ispc", checksSource, []outcome{
		{"shifted", "", func() { Shifted(ints(100), 3, 103, -3) }},
		{"shifted", "index out of range: a[100] with length 100", func() { Shifted(ints(100), 0, 100, 1) }},
		{"shifted", "index out of range: a[-1] with length 100", func() { Shifted(ints(100), 0, 100, -1) }},
		{"shifted", "index out of range: a[0] with length 0", func() { Shifted(nil, 0, 1, 0) }},
		{"shifted", "index out of range: a[4294967293] with length 9", func() { Shifted(ints(9), math.MaxInt32-1, math.MaxInt32, math.MaxInt32) }},
		{"strided", "", func() { Strided(ints(8), 3, 3) }},
		{"strided", "index out of range: a[7] with length 7", func() { Strided(ints(7), 3, 3) }},
		{"strided", "index out of range: a[1073741824] with length 7", func() { Strided(ints(7), 5, 1<<30) }},
		{"strided", "index out of range: a[-3] with length 7", func() { Strided(ints(7), 2, -3) }},
		{"pick", "", func() { Pick(ints(3), []int32{0, 2, 1, 2, 0}, 5) }},
		{"pick", "index out of range: table[3] with length 3", func() { Pick(ints(3), []int32{0, 2, 3, 2, 0}, 5) }},
		{"pick", "index out of range: table[-2147483648] with length 3", func() { Pick(ints(3), []int32{math.MinInt32}, 1) }},
		{"either", "", func() { Either(ints(11), ints(10), 21) }},
		{"either", "index out of range [10] with length 10", func() { Either(ints(11), ints(10), 22) }},
		{"swapping", "", func() { Swapping(ints(3), ints(2), 5) }},
		{"swapping", "index out of range [2] with length 2", func() { Swapping(ints(9), ints(2), 6) }},
		{"passed", "", func() { Passed(ints(20), ints(5), true, 20) }},
		{"passed", "index out of range [5] with length 5", func() { Passed(ints(20), ints(5), false, 20) }},
		{"recursive", "", func() { Recursive(ints(50), 50) }},
		{"recursive", "index out of range [50] with length 50", func() { Recursive(ints(50), 51) }},
		{"launched", "", func() { Launched(ints(30), 30) }},
		{"launched", "index out of range [30] with length 30", func() { Launched(ints(30), 31) }},
		{"indirect", "", func() { Indirect(ints(1), 0) }},
		{"indirect", "index out of range: a[2] with length 2", func() { Indirect(ints(2), 1) }},
		{"null", "call through a null or invalid function pointer", func() { Indirect(ints(2), 2) }},
		{"null", "index out of range: writers[3] with length 3", func() { Indirect(ints(2), 3) }},
		{"local", "index out of range: a[4] with length 4", func() { Local(4) }},
		{"heap", "", func() { Heap(5, 4) }},
		{"heap", "index out of range [5] with length 5", func() { Heap(5, 5) }},
		{"heap", "index out of range [0] with length 0", func() { Heap(-1, 0) }},
		{"copied", "", func() { Copied(nil, nil, 0) }},
		{"copied", "index out of range: from[3] with length 3", func() { Copied(make([]int8, 4), make([]int8, 3), 4) }},
		{"copied", "index out of range: to[4] with length 4", func() { Copied(make([]int8, 4), make([]int8, 4), -1) }},
		{"packed", "", func() { Packed(ints(7), 21) }},
		{"packed", "index out of range: out[7] with length 7", func() { Packed(ints(7), 22) }},
		{"counted", "", func() { Counted(ints(2), []int32{1, 0, 1}, 3) }},
		{"counted", "index out of range: bins[2] with length 2", func() { Counted(ints(2), []int32{1, 2, 1}, 3) }},
		{"divided", "integer divide by zero", func() { Divided(1, 0) }},
		{"divided", "integer overflow in a division", func() { Divided(math.MinInt32, -1) }},
		{"assumed", "index out of range: a[2] with length 2", func() { Assumed(ints(2), 2) }},
		{"unset", "", func() { Unset(ints(1), 3) }},
		{"unset", "index out of range: a[0] with length 0", func() { ThroughExport(ints(0)) }},
		{"asserted", "", func() { Asserted(2) }},
		{"asserted", "assertion failed: x % 2 == 0", func() { Asserted(3) }},
	})
}

func TestPointers(t *testing.T) {
	expect(t, "pointers.ispc", pointersSource, []outcome{
		{"member", "", func() { Member(make([]Row, 2), 1, 2) }},
		{"member", "index out of range: rows[2] with length 2", func() { Member(make([]Row, 2), 1, 3) }},
		{"member", "index out of range: rows[-1] with length 2", func() { Member(make([]Row, 2), 0, -2) }},
		{"assigned", "", func() { Assigned(make([]Large, 2), 0, 1) }},
		{"assigned", "index out of range: all[2] with length 2", func() { Assigned(make([]Large, 2), 2, 1) }},
		{"assigned", "index out of range: all[-1] with length 2", func() { Assigned(make([]Large, 2), 0, -1) }},
		{"returned", "", func() { Returned(make([]Large, 2), 1) }},
		{"returned", "index out of range: all[2] with length 2", func() { Returned(make([]Large, 2), 2) }},
		{"task_copy", "", func() { TaskCopy(ints(1), 39) }},
		{"task_copy", "index out of range: copy[N] with length N", func() { TaskCopy(ints(1), 40) }},
		{"task_view", "", func() { TaskView(ints(5), 2, 3) }},
		{"task_view", "index out of range [5] with length 5", func() { TaskView(ints(5), 2, 4) }},
		{"task_pointer", "", func() { TaskPointer(ints(2), 0) }},
		{"task_pointer", "index out of range [1] with length 1", func() { TaskPointer(ints(1), 0) }},
		{"miscast", "call through a null or invalid function pointer", func() { Miscast(ints(1)) }},
		{"has_setter", "", func() { equal(t, []bool{HasSetter(ints(1), 0), HasSetter(ints(1), 1)}, []bool{true, false}) }},
		{"wider", "", func() { Wider(make([]int8, 16), 1) }},
		{"wider", "index out of range: bytes[15] with length 15", func() { Wider(make([]int8, 15), 1) }},
		{"by_number", "", func() { ByNumber(ints(2), 4) }},
		{"by_number", "index out of range: a[2] with length 2", func() { ByNumber(ints(2), 5) }},
		{"by_number", "index out of range: a[-1] with length 2", func() { ByNumber(ints(2), -1) }},
		{"far", "", func() { Far(ints(2), 1) }},
		{"far", "index out of range: a[4294967296] with length 2", func() { Far(ints(2), 1<<32) }},
		{"by_shift", "", func() { equal(t, ByShift([]int32{5, 6, 7}, 33), 7) }},
		{"transposed", "", func() { Transposed(make([]float32, 3*16), 1) }},
		{"transposed", "index out of range: a[N] with length 47", func() { Transposed(make([]float32, 3*16-1), 4) }},
		{"unpacked", "", func() { Unpacked(ints(19), 19) }},
		{"unpacked", "index out of range: a[19] with length 19", func() { Unpacked(ints(19), 20) }},
		{"cleared", "", func() { Cleared(ints(3), 1, 8) }},
		{"cleared", "index out of range: a[3] with length 3", func() { Cleared(ints(3), 1, 9) }},
		{"cleared", "index out of range: a[3] with length 3", func() { Cleared(ints(3), 1, math.MinInt64) }},
		{"cleared", "index out of range: a[-1] with length 3", func() { Cleared(ints(3), -1, 8) }},
		{"exchanged", "", func() { Exchanged(ints(3), 2) }},
		{"exchanged", "index out of range: a[3] with length 3", func() { Exchanged(ints(3), 3) }},
		{"own_lane", "", func() { OwnLane(1) }},
		{"own_lane", "index out of range: a[3] with length 3", func() { OwnLane(2) }},
		{"own_lane", "index out of range: a[-1] with length 3", func() { OwnLane(-1) }},
		{"square", "", func() { Square(1<<30, 0) }},
		{"square", "index out of range: squares[1073741824] with length 5", func() { Square(1<<30, 20) }},
		{"gang_starts", "", func() { GangStarts(ints(17), ints(19), 19) }},
		{"gang_starts", "index out of range: a[16] with length 16", func() { GangStarts(ints(16), ints(19), 19) }},
		{"overwrite", "", func() { Overwrite(0) }},
		{"stale", "", func() { Stale(ints(2)) }},
	})
}

func TestGuardedAccessesPass(t *testing.T) {
	out := make([]int32, 4)
	Edges([]int32{1, 2, 3, 4}, out, 4)
	equal(t, out, []int32{3, 6, 9, 7})
}

func TestUnchecked(t *testing.T) {
	a := make([]int32, 2)
	Beyond(a[:1])
	equal(t, a, []int32{0, 9})
}
