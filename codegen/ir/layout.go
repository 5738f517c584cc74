package ir

// LayOut places globals one after another in a block, and returns its size and alignment.
func LayOut(globals []*Global) (offsets map[*Global]int64, size, align int64) {
	offsets, align = map[*Global]int64{}, 1
	for _, g := range globals {
		own := max(g.Align, 1)
		offsets[g] = (size + own - 1) / own * own
		size, align = offsets[g]+max(g.Size, 1), max(align, own)
	}
	return offsets, size, align
}
