package kernels

import (
	"embed"
	"math/rand/v2"
	"slices"
)

//go:embed core styles constructs
var sources embed.FS

// A Kernel is an exported function and the way to make calls of it.
type Kernel struct {
	Name, Group string
	// Small holds the sizes of short calls, which are timed in rotation, and Large that of a long one.
	Small []int
	Large int
	// Branches says that code may branch on the data, so timing rotates through many inputs.
	Branches bool
	setup    func(c *Case, n int)
}

// A row is a kernel in its group's table.
type row struct {
	name     string
	sizes    [5]int // four small ones and the large one
	setup    func(c *Case, n int)
	branches bool
}

const (
	steady    = false
	branching = true
)

func group(name string, rows []row) (list []Kernel) {
	for _, r := range rows {
		list = append(list, Kernel{r.name, name, r.sizes[:4], r.sizes[4], r.branches, r.setup})
	}
	return list
}

// All returns the kernels of every group.
func All() []Kernel { return slices.Concat(Core(), Styles(), Constructs()) }

// Path returns the name of the kernel's file.
func (k Kernel) Path() string { return k.Group + "/" + k.Name + ".ispc" }

// Source returns the kernel's text.
func (k Kernel) Source() string {
	text, err := sources.ReadFile(k.Path())
	if err != nil {
		panic(err)
	}
	return string(text)
}

// CheckedSizes returns the sizes worth checking: from zero, around each gang width, and the small timed ones.
func (k Kernel) CheckedSizes() []int {
	sizes := []int{0, 1, 2, 3, 5, 7, 8, 9, 15, 17, 30, 33, 47, 63, 64, 65, 97, 131, 257, 521}
	return append(slices.DeleteFunc(sizes, func(n int) bool { return n >= k.Large }), k.Small...)
}

// Case makes the arguments of a call of size n.
func (k Kernel) Case(n int, seed uint64) *Case {
	c := &Case{rand: rand.New(rand.NewPCG(seed, uint64(n))), tolerances: map[uintptr]tolerance{}, unchecked: map[uintptr]bool{}}
	k.setup(c, n)
	return c
}
