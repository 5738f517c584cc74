package link

import (
	"errors"
	"fmt"
)

// Verify decodes every relocated field of a loaded image, as the CPU would, and checks
// that it leads to its symbol. It returns the number of relocations, which includes
// those of the linker's own stubs and GOT slots.
func (img *Image) Verify(memory []byte, at Placement) (int, error) {
	var wrong []error
	for _, r := range img.relocations {
		want := at.address(r.target()) + uint64(r.addend)
		word, place := memory[r.place():], at.Base+r.place()
		var got uint64
		switch {
		case r.formula == absolute:
			got = uint64(r.field.get(word, false))
		case r.formula == relative:
			got = place + uint64(r.field.get(word, true))
		case r.formula == inPage:
			got, want = uint64(r.field.get(word, false)), (want-at.Base)%page
		case img.embedded:
			got, want = place+uint64(adr.get(word, true)), want-(want-at.Base)%page
		default:
			got, want = place&^(page-1)+uint64(r.field.get(word, true)), want&^(page-1)
		}
		if got != want {
			wrong = append(wrong, fmt.Errorf("%v leads to %#x, not to %#x", r, got, want))
		}
	}
	return len(img.relocations), errors.Join(wrong...)
}

func (at Placement) address(s *symbol) uint64 {
	if s.imported >= 0 {
		return at.Imports[s.imported]
	}
	return at.Base + s.offset()
}
