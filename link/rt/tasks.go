package rt

import (
	"cmp"
	"math"
	"math/bits"
	"runtime"
	"sort"
	"sync"
	"sync/atomic"
)

// A launch is one launch statement. Tasks wait for the sync, and are numbered
// through all the launches of their group.
type launch struct {
	code       uintptr
	data       uint64
	counts     [3]int32
	first, end int64
}

// A group is what one function has launched since its last sync. The code's handle
// for it is its index in thread.groups, plus one.
type group struct {
	launches []launch
	blocks   [][]byte // of arguments: apart from the heap, where a stale pointer could reach them
	total    int64

	next    atomic.Int64
	failure atomic.Pointer[error]
	helpers sync.WaitGroup
}

// A team is the thread indices of one call. Each running goroutine holds one, so
// nested launches share the processors and no two running tasks have the same index.
type team struct {
	size int
	idle chan int
}

func newTeam(size int) *team {
	t := &team{size, make(chan int, size)}
	for index := 1; index < size; index++ {
		t.idle <- index
	}
	return t
}

func (t *thread) group(f *Frame, handle uint64) (*group, error) {
	if handle-1 >= uint64(len(t.groups)) || t.groups[handle-1] == nil {
		return nil, f.failf("%#x is not a handle of launched tasks", handle)
	}
	return t.groups[handle-1], nil
}

func (t *thread) openGroup(f *Frame, handle *uint64) (*group, error) {
	if *handle == 0 {
		t.groups = append(t.groups, new(group))
		*handle = uint64(len(t.groups))
	}
	return t.group(f, *handle)
}

func (t *thread) closeGroup(index int) {
	if g := t.groups[index]; g != nil {
		for _, block := range g.blocks {
			dropBlock(block)
		}
	}
	t.groups[index] = nil
	for len(t.groups) > 0 && t.groups[len(t.groups)-1] == nil {
		t.groups = t.groups[:len(t.groups)-1]
	}
}

// dropGroups discards the tasks of a call that failed before their sync.
func (t *thread) dropGroups() {
	for len(t.groups) > 0 {
		t.closeGroup(len(t.groups) - 1)
	}
}

// taskAlloc is ISPCAlloc: memory for arguments, which lasts until the sync.
func (t *thread) taskAlloc(f *Frame, handle *uint64, size, alignment uint64) (uint64, error) {
	g, err := t.openGroup(f, handle)
	if err != nil {
		return 0, err
	}
	block, address := alignedBlock(newBlock, size, 1<<bits.Len64(max(alignment, 1)-1))
	if block == nil {
		return 0, f.failf("no memory for %d bytes of task arguments", size)
	}
	g.blocks = append(g.blocks, block)
	return uint64(address), nil
}

// launch is ISPCLaunch.
func (t *thread) launch(f *Frame, handle *uint64, code uintptr, data uint64, counts [3]int32) error {
	g, err := t.openGroup(f, handle)
	if err != nil || min(counts[0], counts[1], counts[2]) <= 0 {
		return err
	}
	count := int64(1)
	for _, n := range counts {
		if count *= int64(n); count > math.MaxInt32 {
			return f.failf("launch of %d by %d by %d tasks, more than taskCount can hold", counts[0], counts[1], counts[2])
		}
	}
	g.launches = append(g.launches, launch{code, data, counts, g.total, g.total + count})
	g.total += count
	return nil
}

// sync is ISPCSync. It runs the group's tasks on this goroutine and on as many
// others as the team can spare, and returns the first failure once all have stopped.
func (t *thread) sync(f *Frame, handle uint64) error {
	if handle == 0 {
		return nil
	}
	g, err := t.group(f, handle)
	if err != nil {
		return err
	}
	if t.team == nil {
		t.team = newTeam(cmp.Or(max(t.host.Threads, 0), runtime.GOMAXPROCS(0)))
	}
	if t.depth == maxTaskDepth {
		return f.failf("stack overflow: launches are nested more than %d deep", maxTaskDepth)
	}
	t.share(g)
	t.closeGroup(int(handle - 1))
	if failure := g.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// maxTaskDepth stops a runaway recursion of launches, each level of which holds a stack.
const maxTaskDepth = 1000

func (t *thread) share(g *group) {
	defer g.helpers.Wait()
	t.work(g, t.index)
}

// work runs tasks of g until none is left or one has failed.
func (t *thread) work(g *group, index int) {
	f, err := NewFrame()
	if err != nil {
		g.fail(err)
		return
	}
	defer f.Release()
	worker := thread{host: t.host, ctx: t.ctx, team: t.team, index: index, depth: t.depth + 1}
	for g.failure.Load() == nil {
		n := g.next.Add(1) - 1
		if n >= g.total {
			return
		}
		t.recruit(g, g.total-n-1)
		if err := worker.runTask(f, g, n); err != nil {
			g.fail(err)
		}
	}
}

// recruit starts helpers for the tasks that are left. It runs before every task,
// so a thread that another group has let go joins in.
func (t *thread) recruit(g *group, tasks int64) {
	for ; tasks > 0; tasks-- {
		select {
		case index := <-t.team.idle:
			g.helpers.Go(func() {
				t.work(g, index)
				t.team.idle <- index
			})
		default:
			return
		}
	}
}

func (g *group) fail(err error) { g.failure.CompareAndSwap(nil, &err) }

func (t *thread) runTask(f *Frame, g *group, n int64) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	l := &g.launches[sort.Search(len(g.launches), func(i int) bool { return g.launches[i].end > n })]
	task, c := int32(n-l.first), l.counts
	f.next = Slots{}
	f.Int(l.data)
	for _, v := range [...]int32{
		int32(t.index), int32(t.team.size), task, int32(l.end - l.first),
		task % c[0], task / c[0] % c[1], task / (c[0] * c[1]), c[0], c[1], c[2],
	} {
		f.Int(uint64(v))
	}
	f.pc = l.code
	start(f.state)
	return t.serveAll(f)
}
