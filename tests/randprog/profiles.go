package randprog

import "math/rand/v2"

// A profile steers the generator towards one style of program. Plain numbers are chances in a hundred.
type profile struct {
	name string
	// kernel marks small bodies, which run at every length.
	kernel bool
	// unordered programs give one result however elements are dealt to lanes.
	unordered bool
	kinds     []kind // those of buffers and variables
	// widen is the chance that narrow integers are computed on as int.
	widen int
	// size is the most statements in a block; nesting and height are the depths of blocks and of expressions.
	size, nesting, height int

	loops      loopWeights
	statements statementWeights
	indices    indexWeights

	totals        int // a sum, least or greatest value is carried across the gangs
	carried       int // so is an ordinary variable, or a global
	tallies       int // the body starts by counting its element in a local array
	innerLoop     int // the body is sure to have a loop
	filters       int
	structs       int
	calls         int
	division      int
	tables        int
	crossLane     int
	effects       int // a condition has effects
	uniformWrites int // a uniform variable may be assigned
	uniformTests  int // a condition or a trip count is uniform
}

// loopWeights are the odds of each way to spread elements over the gang.
type loopWeights struct{ foreach, grid, rows, tiled, gangs, strided, single int }

// statementWeights are the odds of each kind of statement.
type statementWeights struct {
	declare, assign, store, accumulate, array, pointer int
	branch, loop, cases, jump, call                    int
	serial, unmasked, pack, foreach                    int
}

// indexWeights are the odds of each pattern of access to a buffer.
type indexWeights struct{ plain, offset, row, inner, strided, reversed, uniform, gathered, odd int }

var (
	everyKind   = []kind{i8, u8, i16, u16, i32, i32, i32, u32, i64, u64, f32, f32, f64}
	commonKinds = []kind{i32, i32, u32, f32, f32, f32, f64, i64, u8, i16}
	narrowKinds = []kind{u8, u8, u8, i8, i16, i16, u16}

	everyLoop  = loopWeights{foreach: 8, grid: 1, rows: 1, gangs: 2, strided: 2, single: 3}
	kernelLoop = loopWeights{foreach: 12, grid: 2, rows: 2, gangs: 2, strided: 2}

	everyIndex  = indexWeights{plain: 8, offset: 2, row: 1, strided: 2, reversed: 1, uniform: 2, gathered: 2, odd: 1}
	linearIndex = indexWeights{plain: 12, offset: 4, row: 4, uniform: 1}

	straight = statementWeights{declare: 8, assign: 2, store: 3, accumulate: 3, branch: 2, pointer: 1, unmasked: 1}
	tangled  = statementWeights{declare: 4, assign: 8, store: 2, accumulate: 1, array: 1, pointer: 1, branch: 6, loop: 4, cases: 2, jump: 5, call: 2}
)

var profiles = []profile{
	{name: "control", kinds: []kind{i32, i32, u32}, size: 4, nesting: 4, height: 1, loops: everyLoop, statements: tangled,
		indices: linearIndex, totals: 20, carried: 60, calls: 4, effects: 20, uniformWrites: 35, uniformTests: 35},
	{name: "helpers", kinds: everyKind, size: 3, nesting: 3, height: 2, loops: everyLoop, statements: tangled, indices: everyIndex,
		totals: 20, carried: 50, structs: 35, calls: 15, division: 5, tables: 5, effects: 20, uniformWrites: 25, uniformTests: 30},
	{name: "lanes", kinds: commonKinds, size: 4, nesting: 3, height: 2, loops: everyLoop, indices: everyIndex,
		statements: statementWeights{declare: 4, assign: 8, store: 3, accumulate: 1, branch: 5, loop: 2, cases: 1, jump: 2, call: 1, serial: 2, unmasked: 1, pack: 1, foreach: 1},
		totals:     30, carried: 100, calls: 3, crossLane: 25, effects: 10, uniformWrites: 30, uniformTests: 30},
	{name: "map", kernel: true, kinds: everyKind, widen: 30, size: 3, nesting: 1, height: 3, loops: kernelLoop, statements: straight,
		indices: linearIndex, filters: 10, calls: 4, division: 4, uniformTests: 15},
	{name: "bytes", kernel: true, kinds: narrowKinds, widen: 85, size: 3, nesting: 1, height: 3, loops: kernelLoop, statements: straight,
		indices: indexWeights{plain: 10, offset: 5, row: 2, strided: 3}, totals: 30, filters: 50, calls: 3, division: 3},
	{name: "strided", kernel: true, kinds: commonKinds, widen: 50, size: 4, nesting: 1, height: 2, loops: kernelLoop,
		statements: statementWeights{declare: 4, store: 6, branch: 1, pointer: 1, accumulate: 1},
		indices:    indexWeights{plain: 4, offset: 1, row: 1, strided: 10, reversed: 3, odd: 3}, totals: 10, filters: 25, structs: 45, calls: 3},
	{name: "tables", kernel: true, kinds: commonKinds, widen: 50, size: 4, nesting: 1, height: 2, loops: kernelLoop,
		statements: statementWeights{declare: 4, assign: 4, store: 2, array: 3, branch: 2, loop: 1, accumulate: 1},
		indices:    indexWeights{plain: 6, uniform: 1, gathered: 6, odd: 1}, totals: 15, filters: 25, structs: 10, tables: 35, uniformTests: 50},
	{name: "reduce", kernel: true, kinds: everyKind, widen: 60, size: 3, nesting: 2, height: 2, loops: kernelLoop,
		statements: statementWeights{declare: 3, accumulate: 8, store: 1, branch: 3, jump: 1, pack: 1},
		indices:    linearIndex, totals: 100, carried: 15, filters: 10, crossLane: 2, uniformWrites: 10, uniformTests: 10},
	{name: "diverge", kernel: true, kinds: commonKinds, widen: 80, size: 3, nesting: 2, height: 1, loops: kernelLoop,
		statements: statementWeights{declare: 3, assign: 8, store: 1, branch: 3, loop: 3, cases: 1, jump: 3, accumulate: 1},
		indices:    indexWeights{plain: 8, row: 3, uniform: 2, gathered: 3}, totals: 15, tallies: 15, innerLoop: 90, calls: 4, uniformTests: 25},
	{name: "nest", kernel: true, kinds: commonKinds, widen: 80, size: 2, nesting: 1, height: 2, loops: loopWeights{foreach: 2, grid: 2, rows: 8},
		statements: statementWeights{declare: 1, assign: 2, accumulate: 8, loop: 2, store: 1, unmasked: 1},
		indices:    indexWeights{plain: 2, row: 6, inner: 4, uniform: 6}, innerLoop: 90, filters: 15, structs: 10, uniformTests: 95},
	{name: "product", kernel: true, kinds: []kind{f32, f32, f64, u32, i16}, widen: 90, size: 1, nesting: 1, height: 1, loops: loopWeights{rows: 1},
		statements: statementWeights{accumulate: 1}, indices: indexWeights{inner: 10, uniform: 5, row: 1}, innerLoop: 100, filters: 90, uniformTests: 97},
	{name: "sparse", kernel: true, kinds: []kind{f32, f32, u32, u32, u64, f64}, size: 1, nesting: 1, height: 1, loops: kernelLoop,
		statements: statementWeights{accumulate: 1}, indices: indexWeights{inner: 10, gathered: 2, plain: 1}, tallies: 15, innerLoop: 100, filters: 40},
	{name: "divide", kernel: true, kinds: everyKind, widen: 20, size: 3, nesting: 1, height: 2, loops: kernelLoop, statements: straight,
		indices: linearIndex, division: 50, uniformTests: 20},
	{name: "effects", kernel: true, kinds: []kind{i32, u32, u32, u8, i64, f32}, size: 2, nesting: 2, height: 1, loops: kernelLoop,
		statements: statementWeights{assign: 10, store: 2, branch: 8, loop: 2, cases: 1, jump: 2},
		indices:    indexWeights{plain: 8, uniform: 3}, carried: 100, division: 8, effects: 25, uniformWrites: 70, uniformTests: 10},
	{name: "tiled", kernel: true, unordered: true, kinds: commonKinds, widen: 50, size: 3, nesting: 2, height: 2, loops: loopWeights{tiled: 1},
		statements: statementWeights{declare: 4, assign: 3, accumulate: 2, branch: 2, loop: 1, jump: 1},
		indices:    everyIndex, totals: 40, uniformTests: 20},
}

func pick[T comparable](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// An option is one way to build something. build returns nil if that way is closed at this point.
type option[T stmt | expr] struct {
	weight int
	build  func() *T
}

// choose builds by one of the options that are open, with odds by weight. It returns nil if none is.
func choose[T stmt | expr](r *rand.Rand, options []option[T]) *T {
	sum := 0
	for _, o := range options {
		sum += o.weight
	}
	for sum > 0 {
		i := 0
		for roll := r.IntN(sum); roll >= options[i].weight; i++ {
			roll -= options[i].weight
		}
		if built := options[i].build(); built != nil {
			return built
		}
		sum -= options[i].weight
		options[i].weight = 0
	}
	return nil
}
