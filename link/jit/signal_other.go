//go:build !linux

package jit

const catchesFaults = false

func catchFaults() error { return nil }
