// Package linktest makes objects from C for the tests of the linker and its users.
package linktest
