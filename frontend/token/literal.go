package token

// An Integer is a decoded integer literal. Its type follows from these facts and the target.
type Integer struct {
	Value    uint64 // with a k, M or G suffix applied
	Unsigned bool   // the suffix has u
	Longs    int    // how many times the suffix has l: 0, 1 or 2
}

// A Real is a decoded floating-point literal.
type Real struct {
	Value float64 // rounded to 32 bits already if Bits is 32; for 16, the nearest float64
	Bits  int     // 16, 32 or 64, as the suffix says
}
