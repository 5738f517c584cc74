// Package search finds the nearest of many vectors. It shows a generated package with a
// struct for a result, and with counts that come from slices.
package search

//go:generate go run ../../cmd/goispc gen search.ispc
