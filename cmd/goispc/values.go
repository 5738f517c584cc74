package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// parsed registers a flag whose value parse converts.
func parsed[T any](flags *pflag.FlagSet, to *T, name, usage string, parse func(string) (T, error)) {
	flags.Func(name, usage, func(text string) (err error) {
		*to, err = parse(text)
		return err
	})
}

// oneOf returns a parser for a fixed set of names.
func oneOf[T any](values map[string]T) func(string) (T, error) {
	return func(name string) (T, error) {
		value, ok := values[name]
		if !ok {
			return value, fmt.Errorf("choose one of %s", strings.Join(slices.Sorted(maps.Keys(values)), ", "))
		}
		return value, nil
	}
}

// sets registers a flag that takes no value and assigns a fixed one. Of several for one variable, the last wins.
func sets[T any](flags *pflag.FlagSet, to *T, value T, name, shorthand, usage string) {
	flags.BoolFuncP(name, shorthand, usage, func(text string) error {
		if text != "true" {
			return fmt.Errorf("--%s takes no value", name)
		}
		*to = value
		return nil
	})
}

// accepted registers a flag that asks for what goispc does anyway.
func accepted(flags *pflag.FlagSet, name, usage string) { flags.Bool(name, false, usage) }
