// Package index writes and searches the index of the standard library: its
// top-level declarations, with macros expanded, one a line and sorted by name.
// Searching bisects the text itself, so nothing is loaded at start-up.
package index
