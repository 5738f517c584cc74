// Package ir defines the masked SIMD intermediate representation, with its
// printer, parser and verifier.
//
// The IR is SSA with structured control flow: if, when, block, loop and foreach
// are operations that hold regions, and a value is visible from its definition
// to the end of its region, nested regions included. A varying value is a vector
// with its own lane count, a mask is a varying bool, and every access takes a
// mask as its last argument. There are no aggregates: a struct is its fields, or
// bytes in memory.
//
//	func @halve(%0: ptr, %1: i32) export {
//	  foreach 0:i32, %1 (%2: i32x8, %3: boolx8) {
//	    %4: ptrx8 = index[4] %0, %2
//	    %5: f32x8 = gather %4, %3
//	    %6: f32x8 = mul %5, 0.5:f32x8
//	    scatter %4, %6, %3
//	    yield
//	  }
//	  return
//	}
//
// No operation makes poison. Where the source language leaves a result undefined
// (an oversized shift, a float too large for its integer, a lane that a load
// leaves out), the result is some ordinary value, since inactive lanes compute
// on whatever they hold.
//
// The package is data that any stage may import.
package ir
