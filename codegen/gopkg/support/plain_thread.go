package support

import (
	"math"
	"math/bits"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goispc/goispc/link/rt"
)

// A Thread is a goroutine's part in one call of plain Go. Its methods are the services that lowering calls for.
type Thread struct {
	index, count int32 // threadIndex and threadCount; the count is 0 outside tasks
	batches      []*batch
}

// A TaskFunc takes its block of arguments, and then threadIndex and the numbers after it.
type TaskFunc = func(*Thread, int64, int32, int32, int32, int32, int32, int32, int32, int32, int32, int32)

// A batch is what one function has launched since its last sync. Its handle is its place in Thread.batches, plus one.
type batch struct {
	Locals
	grids []taskGrid
}

type taskGrid struct {
	run     TaskFunc
	data    int64
	x, y, z int32
	next    *atomic.Int64
}

func (t *Thread) batchAt(handle int64) *batch {
	if *At[int64](handle) == 0 {
		t.batches = append(t.batches, new(batch))
		*At[int64](handle) = int64(len(t.batches))
	}
	return t.batches[*At[int64](handle)-1]
}

// Arguments is ISPCAlloc.
func (t *Thread) Arguments(handle, size int64, align int32) int64 {
	return t.batchAt(handle).Add(size, int64(align))
}

// Start is ISPCLaunch.
func (t *Thread) Start(run TaskFunc, handle, data int64, x, y, z int32) {
	if min(x, y, z) <= 0 {
		return
	}
	if float64(x)*float64(y)*float64(z) > math.MaxInt32 {
		panic(KernelError("launch of more tasks than taskCount can hold"))
	}
	b := t.batchAt(handle)
	b.grids = append(b.grids, taskGrid{run, data, x, y, z, new(atomic.Int64)})
}

// Finish is ISPCSync. The tasks that a task launches run on its own thread.
func (t *Thread) Finish(handle int64) {
	b := t.batches[handle-1]
	defer b.End()
	t.batches = t.batches[:handle-1]
	if t.count > 0 {
		t.drain(b)
		return
	}
	var workers sync.WaitGroup
	var failure atomic.Pointer[any]
	count := int32(runtime.GOMAXPROCS(0))
	workers.Add(int(count))
	for index := range count {
		go func() {
			defer workers.Done()
			defer func() {
				if p := recover(); p != nil && failure.CompareAndSwap(nil, &p) {
					for _, g := range b.grids {
						g.next.Store(math.MaxInt32)
					}
				}
			}()
			(&Thread{index: index, count: count}).drain(b)
		}()
	}
	if workers.Wait(); failure.Load() != nil {
		panic(*failure.Load())
	}
}

func (t *Thread) drain(b *batch) {
	for _, g := range b.grids {
		total := g.x * g.y * g.z
		for n := g.next.Add(1) - 1; n < int64(total); n = g.next.Add(1) - 1 {
			i := int32(n)
			g.run(t, g.data, t.index, t.count, i, total, i%g.x, i/g.x%g.y, i/(g.x*g.y), g.x, g.y, g.z)
		}
	}
}

// Cores is the sysconf that counts processors.
func (*Thread) Cores(int32) int64 { return int64(runtime.NumCPU()) }

// Panic is a failed check.
func (*Thread) Panic(message, offset, size, unit int64) {
	panic(KernelError(rt.CheckText(uintptr(message), offset, size, unit)))
}

// Print is printf, for the conversions that print uses.
func (*Thread) Print(format int64, args ...int64) int32 {
	parts := strings.Split(rt.CheckText(uintptr(format), 0, 0, 0), "%")
	text := parts[0]
	for i, part := range parts[1:] {
		part = strings.TrimPrefix(part, "ll")
		text += printed(part[0], args[i]) + part[1:]
	}
	if _, err := os.Stdout.WriteString(text); err != nil {
		panic(KernelError(err.Error()))
	}
	return int32(len(text))
}

func printed(verb byte, x int64) string {
	switch verb {
	case 's':
		return rt.CheckText(uintptr(x), 0, 0, 0)
	case 'd':
		return strconv.FormatInt(x, 10)
	case 'u':
		return strconv.FormatUint(uint64(x), 10)
	case 'p':
		return Pick(x == 0, "(nil)", "0x"+strconv.FormatUint(uint64(x), 16))
	}
	return Pick(x < 0, "-", "") + strings.ToLower(strings.TrimLeft(strconv.FormatFloat(Float64(uint64(x)), 'f', 6, 64), "+-"))
}

// plainHeap keeps what kernels delete for their own use, so that a stale pointer reaches nothing else.
var plainHeap = struct {
	sync.Mutex
	Locals
	live map[int64][2]int64 // the size and alignment of each block
	idle map[[2]int64][]int64
}{live: map[int64][2]int64{}, idle: map[[2]int64][]int64{}}

// New is posix_memalign.
func (*Thread) New(result, align, size int64) int32 {
	const noMemory, largest = 12, min(1<<36, math.MaxInt/4)
	if uint64(size) > largest {
		return noMemory
	}
	class, h := [2]int64{1 << bits.Len64(uint64(max(size, 1)-1)), align}, &plainHeap
	h.Lock()
	defer h.Unlock()
	if len(h.idle[class]) == 0 {
		h.idle[class] = append(h.idle[class], h.Add(class[0], align))
	}
	last := len(h.idle[class]) - 1
	address := h.idle[class][last]
	h.idle[class], h.live[address], *At[int64](result) = h.idle[class][:last], class, address
	return 0
}

// Delete is free.
func (*Thread) Delete(address int64) {
	h := &plainHeap
	h.Lock()
	defer h.Unlock()
	if class, ok := h.live[address]; ok {
		delete(h.live, address)
		h.idle[class] = append(h.idle[class], address)
	} else if address != 0 {
		panic(KernelError("delete of " + printed('p', address) + ", which new did not return or was deleted before"))
	}
}
