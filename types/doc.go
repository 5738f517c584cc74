// Package types describes the types of the language: their variability, their
// layout in memory for a gang width, and their spelling in symbols and messages.
//
// Types are immutable and are compared with Identical, never with ==. Every stage
// may import this package; it imports only frontend/source.
package types
