// Applies to each pair the operation that its code names.
export void switch_varying(const uniform int code[], const uniform int a[], const uniform int b[], uniform int out[],
                           uniform int n) {
    foreach (i = 0 ... n) {
        int x = a[i], y = b[i];
        switch (code[i]) {
        case 0:
            x += y;
            break;
        case 1:
            x -= y;
            break;
        case 2:
            x *= y;
            break;
        default:
            x = max(x, y);
        }
        out[i] = x;
    }
}
