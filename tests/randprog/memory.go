package randprog

import "math/rand/v2"

// A vector holds one value for each lane. A struct's is its fields' vectors, one after another.
type vector []uint64

// A store is the memory of one variable, or the buffer that some pointer parameters share.
type store struct {
	elem *element
	// lanes is the gang's width for varying data, and otherwise 1.
	lanes int
	// values is indexed by item, then field, then lane.
	values []uint64
	// A buffer has a source of input values. It grows to the last item touched, and initial keeps what it was given.
	source  *rand.Rand
	initial []uint64
}

// mostItems bounds a buffer's growth.
const mostItems = 1 << 15

func (s *store) items() int { return len(s.values) / len(s.elem.fields) / s.lanes }

// grow extends a buffer to hold count items. Values repeat now and then, so that lanes agree and collide.
func (s *store) grow(count int) {
	fields := len(s.elem.fields)
	for len(s.values) < count*fields {
		at := len(s.values)
		f := s.elem.fields[at%fields]
		v := f.bounds.draw(f.kind, s.source)
		if s.source.IntN(5) == 0 && at >= fields {
			v = s.initial[at-fields]
		}
		s.values, s.initial = append(s.values, v), append(s.initial, v)
	}
}

// slot returns the place where a lane finds a field of an item.
func (s *store) slot(item uint64, field, lane int) *uint64 {
	if s.source != nil && item < mostItems {
		s.grow(int(item) + 1)
	}
	require(item < uint64(s.items()), "index out of range")
	return &s.values[(int(item)*len(s.elem.fields)+field)*s.lanes+lane%s.lanes]
}

// A location is an item of a store for each lane: what a variable names, or what a pointer points to.
type location struct {
	store *store
	items vector
}

// fieldRange returns the first of the fields that a place covers, and their number.
func (l location) fieldRange(field int) (first, count int) {
	if field == wholeStruct {
		return 0, len(l.store.elem.fields)
	}
	return field, 1
}

func (l location) load(field int, m mask) vector {
	first, count := l.fieldRange(field)
	width := len(l.items)
	out := make(vector, count*width)
	for f := range count {
		for lane := range m.lanes {
			out[f*width+lane] = *l.store.slot(l.items[lane], first+f, lane)
		}
	}
	return out
}

// save writes lane by lane, so that of colliding stores the highest lane's stands.
func (l location) save(field int, value vector, m mask) {
	first, count := l.fieldRange(field)
	width := len(l.items)
	for f := range count {
		for lane := range m.lanes {
			*l.store.slot(l.items[lane], first+f, lane) = value[f*width+lane]
		}
	}
}
