// Package gen tests generated Go packages as their users meet them: in a module of
// their own, built by the go command. It also tests bounds checks in this process.
//
// The programs in testdata are copied into that module. Command bench times the result.
package gen
