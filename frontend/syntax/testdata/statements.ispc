// Each mistake gets one message, and the parser reads on.
void f(int a) {
    int x = 1 // ERROR expected ";" after "1"
    x = 2;
    x = (a + ; // ERROR expected an expression, found ";"
    if (a { x = 1; } else { x = 2; } // ERROR expected ")", found "{"
    if a > 0) x = 1; else x = 2; // ERROR expected "(", found "a"
    for (int i = 0 i < 3; i++) { x++; } // ERROR expected ";", found "i"
    foreach (i = 0, 4) {} // ERROR expected "...", found ","
    do { x++; } until (a); // ERROR expected "while", found "until"
    while (a) { x = ]; x = 1 2; } // ERROR expected an expression, found "]" // ERROR expected ";", found "2"
    switch (a) { case 1; } // ERROR expected ":", found ";"
    print(a); // ERROR expected a string, found "a"
    x = "text"; // ERROR a string is not a value; only print takes one, as its format
    x = 09; // ERROR "09" is not a valid number
    x = $; // ERROR illegal character U+0024 '$'
    launch[1, 2][3] f(a); // ERROR launch takes up to three counts, as [x, y, z] or as [z][y][x]
    launch f; // ERROR launch must be followed by a call of a task
    _Pragma("unroll") x++; // ERROR #pragma unroll must come just before a loop
    x = 2f; // WARNING the floating-point number 2f should have a decimal point
    creturn; // WARNING "creturn" is deprecated; write "return"
}

void g() { // ERROR this "{" is never closed
    if (true) {
}
