package interp

import (
	"bytes"
	"context"
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/gpu/hsaco"
)

// twins are the two copies of a wave that run in lockstep. The leader accesses global memory; the
// follower must ask for the very same accesses, and gets the leader's answers.
type twins struct {
	program          *Program
	descriptor       hsaco.Descriptor
	leader, follower wave
	journal          journal
}

func newTwins(p *Program, d hsaco.Descriptor) *twins {
	t := &twins{program: p, descriptor: d, journal: journal{memory: p.memory}}
	limit := uint64(d.ScratchSize)
	if d.DynamicScratch() {
		limit = max(limit, ir.RecursionScratch)
	}
	t.leader = wave{lanes: d.Lanes(), scratchSize: limit, global: t.journal.perform}
	t.follower = wave{lanes: d.Lanes(), scratchSize: limit, global: t.journal.replay, poison: ^uint32(0)}
	return t
}

func (t *twins) run(ctx context.Context, group [3]uint32, arguments uint64) *Fault {
	t.start(&t.leader, group, arguments)
	t.start(&t.follower, group, arguments)
	for !t.leader.ended {
		pc := t.leader.pc
		in, err := t.program.fetch(pc, t.leader.lanes)
		if err == nil {
			err = t.step(in)
		}
		if err == nil && t.leader.steps == t.program.Limit && !t.leader.ended {
			err = ErrLimit
		}
		if err == nil && t.leader.steps%1024 == 1 {
			err = ctx.Err()
		}
		if err != nil {
			return &Fault{Address: pc - t.program.base, Instruction: in.text, Err: err}
		}
	}
	return nil
}

func (t *twins) step(in *instruction) error {
	t.journal.entries, t.journal.replayed = t.journal.entries[:0], 0
	for _, w := range [...]*wave{&t.leader, &t.follower} {
		w.pc += in.size
		w.steps++
		if err := in.run(w); err != nil {
			return err
		}
	}
	if t.leader.pc != t.follower.pc || t.journal.replayed != len(t.journal.entries) {
		return fmt.Errorf("%w decides which code or lanes run", ErrPoison)
	}
	return nil
}

// start puts a wave in the state in which the dispatcher hands it to the kernel.
func (t *twins) start(w *wave, group [3]uint32, arguments uint64) {
	d := t.descriptor
	w.reset()
	w.pc = t.program.base + d.Entry
	w.setPair(regExec, ones(uint(w.lanes)))
	if r, ok := d.ArgumentRegister(); ok {
		w.setPair(r, arguments)
	}
	for lane := range w.lanes {
		w.vector(0)[lane] = uint32(lane)
	}
	if generations[t.program.object.Chip] >= 12 {
		w.scalars[regTrap+9], w.scalars[regTrap+7] = group[0], group[1]|group[2]<<16
		return
	}
	next := d.UserRegisters()
	for axis, id := range group {
		if d.HasGroupID(axis) {
			w.scalars[next] = id
			next++
		}
	}
}

// A request is one lane's access to memory.
type request struct {
	address uint64
	size    int
	data    [maxAccess]byte           // what a store or an atomic supplies
	update  func(memory, data []byte) // nil for a load
}

// maxAccess is the size of the widest access, a scalar load of 16 words.
const maxAccess = 64

// A journal holds the leader's accesses during one instruction.
type journal struct {
	memory   *Memory
	entries  []entry
	replayed int
}

type entry struct {
	request
	before [maxAccess]byte
}

// perform carries out a request and returns what the memory held before.
func (j *journal) perform(r *request) ([]byte, error) {
	memory, err := j.memory.find(r.address, r.size, r.update != nil)
	if err != nil {
		return nil, err
	}
	j.entries = append(j.entries, entry{request: *r})
	e := &j.entries[len(j.entries)-1]
	copy(e.before[:], memory)
	if r.update != nil {
		r.update(memory, e.data[:])
	}
	return e.before[:r.size], nil
}

func (j *journal) replay(r *request) ([]byte, error) {
	if j.replayed == len(j.entries) || j.entries[j.replayed].address != r.address {
		return nil, fmt.Errorf("%w decides an address", ErrPoison)
	}
	e := &j.entries[j.replayed]
	j.replayed++
	if !bytes.Equal(e.data[:r.size], r.data[:r.size]) {
		return nil, fmt.Errorf("%w reaches memory", ErrPoison)
	}
	return e.before[:r.size], nil
}
