// Package bench times several builds of one function against each other.
//
// [Compare] takes loaded variants and the arguments of a call. It checks that their results
// agree, runs them in turns on the same memory, and returns a [Report], which prints
// itself as a table, as JSON, as Go benchmark text or as a chart.
//
// It imports the packages under link, and compiles nothing.
package bench
