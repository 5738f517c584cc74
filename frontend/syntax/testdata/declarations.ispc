// Each mistake gets one message, and the parser reads on.
Vector v; // ERROR "Vector" is not the name of a type
static Vector *p; // ERROR "Vector" is not the name of a type
unsigned char c; // ERROR "char" is not a type here; write "int8"
const uniform n = 3; // WARNING no type is given, so it is taken to be int
static typedef int T; // ERROR a declaration cannot be both static and typedef
int in; // ERROR expected a name, but "in" is a reserved word
int a[] = {1, 2 3}, b; // ERROR expected "}", found "3"
struct S { int a b; static int c; float d; }; // ERROR expected ";", found "b" // ERROR static is not allowed here
enum E { A B } e; // ERROR expected "}", found "B"
struct R { S s; } // ERROR expected ";" after "}"
int after;
void f(int a, ...); // ERROR a function cannot take a variable number of arguments
void g(int a int b) { return; } // ERROR expected ")", found "int"
template <typename U> U x; // ERROR only a function can be a template
extern "C++" void h(); // ERROR the language after extern must be "C"
} // ERROR expected a declaration, found "}"
void outer() {
    void inner() {} // ERROR a function cannot be defined inside another; is a "}" missing before it?
    print("open); // ERROR this string is not closed before the end of the line
}
