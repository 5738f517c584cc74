// Package passes optimizes the IR. It does what needs a knowledge of lanes and
// masks, and leaves the rest to LLVM.
//
// The pipeline is the table in pipeline.go. Each pass is one file, which opens with
// a sketch of what it does, and has its cases in testdata. A pass leaves a remark
// at the source line when it fires and when it nearly does.
//
// It imports the IR, its analyses, and the tables of targets and switches.
package passes
