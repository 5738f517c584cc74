struct Point { float x, y; };

template <typename T> T twice(T a);
template <typename U> U twice(U b) { return b + b; } /* ERROR "operator+ is not defined" */
template <typename T> T twice(T a) { return a; } /* ERROR "already defined" */
template <typename T> T sum(T a, T b) { return a + b; }
template <typename T> void shared(uniform T a) {}
template <typename T> export void exported(T a) {} /* ERROR "cannot be export" */
template <float F> void real() {} /* ERROR "uniform integer, bool or enum" */

template <int N> int endless() { return endless<N + 1>(); } /* ERROR "more than 256 deep" */
template <int N> int down() { return down<N - 1>(); }
template <> int down<0>() { return 0; }
template <> int down<0>() { return 1; } /* ERROR "already defined" */
template <> int down<1>(); /* ERROR "used but never defined" */
template int sum<int>(int a, int b);

template <typename T> T lone(T a) { return a; }
template <> float lone<int>(float a) { return a; } /* ERROR "no template \"lone\" matches" */

void calls(int a, float x, Point p) {
    sum(a, x); /* ERROR "no function matches" */
    sum(a, 1);
    sum<float>(a, x);
    sum<1>(a, a); /* ERROR "no function matches" */
    shared(a); /* ERROR "no function matches" */
    twice(p);
    endless<0>();
    down<3>();
    int (*pointer)(int, int) = sum<int>;
}

template <> float sum<float>(float a, float b) { return a; } /* ERROR "specialized after it is used" */

// Sizes are judged once the arguments are known.
template <int W> float first(soa<W> Point points[], float<W * W> weights) { return points[0].x * weights[0]; }
float firstOfEight(soa<8> Point points[]) { return first<8>(points, 1); }
