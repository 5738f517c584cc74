// The error function and its complement.
#include "internal/maths.isph"

// __erfc_positive is erfc(a), for a >= 0, as exp(-a^2) (1 + P(t)) / (1 + 2 a).
// P is small, and t = (a - k) / (a + k) maps all arguments into [-1, 1).
template <typename F> FUNCTION F __erfc_positive(F a) {
    a = __builtin_min((F)BY_PRECISION(10.1f, 27.3d), a); // from here on the result rounds to 0
    uniform F k = BY_PRECISION(2, 4);
    F t = 2 * a / (a + k) - 1;
    F p;
    if (IS_DOUBLE) { // the even and odd terms run side by side
        F z = t * t;
        p = POLY(11, z, 0.23299511862555256d, 0.015379652102607484d, -0.1010390660356255d, -0.06633036582706657d,
                 -0.01619773388969618d, -0.0007577744031382923d, 0.00015062627062243286d, -1.1234062029703385e-5d,
                 3.1359391565596916e-7d, 5.526661966171247e-8d, -8.01978235734267e-9d) +
            t * POLY(11, z, -0.13962111684056322d, 0.06809705425476788d, 0.09373283499605804d, 0.03716751556818419d,
                     0.005031969765555125d, -0.00019925590552678706d, -2.4400594759780607e-5d, 5.709632498911341e-6d,
                     -8.205485811292364e-7d, 1.0168799627822686e-7d, -8.393650389399866e-9d);
    } else {
        p = POLY(10, t, 0.2769784f, -0.092763975f, -0.16603139f, 0.16405526f, -0.054204583f, -0.008059537f,
                 0.008632512f, 0.0013132681f, -0.0012307611f, -0.00040082802f);
    }

    F square = a * a;
    F n = __exp_rounded(-square) - EXPONENT_ROUNDER;
    F e = __expm1_reduced(__exp_remainder(-square, n) + __residual(square, a, a));
    F w = p * e + p + e;

    // (1 + w) / (1 + 2 a), corrected for the rounding of both sums
    F inverse = 1 / (1 + 2 * a), q = w * inverse + inverse;
    return __scale(q + __residual(1 - q + w, 2 * a, q) * inverse, n);
}

// __erf_small is erf(x), for |x| <= 1.
template <typename F> FUNCTION F __erf_small(F x) {
    F z = x * x;
    if (IS_DOUBLE)
        return x + x * POLY(12, z, 0.12837916709551256d, -0.37612638903183343d, 0.11283791670936937d,
                            -0.026866170641954012d, 0.005223977596663013d, -0.0008548325479608444d,
                            0.00012055280263101804d, -1.4924459418519634e-5d, 1.6444047661562427e-6d,
                            -1.6182965268174624e-7d, 1.361107510045788e-8d, -7.594828438968911e-10d);
    return x + x * POLY(6, z, 0.12837912f, -0.3761232f, 0.11280113f, -0.02670917f, 0.004914819f, -0.0005619365f);
}

// __erf_large is erf(a), for a >= 1.
template <typename F> FUNCTION F __erf_large(F a) {
    if (IS_DOUBLE)
        return 1 - __erfc_positive(__builtin_min((F)6, a));
    // The fourth root of erfc, on [1, 4], is fitted for the absolute error of its fourth power.
    F t = __builtin_min((F)4, a) - 1;
    F root = POLY(8, t, 0.62976956f, -0.41549036f, 0.004393647f, 0.050457336f, -0.0028993338f, -0.0064935028f,
                  0.0019648012f, -0.00017998712f);
    F square = root * root;
    return 1 - square * square;
}

template <typename F> FUNCTION F __erf(F x) {
    F a = __builtin_abs(x);
    return __or_sign(a < 1 ? __erf_small(a) : __erf_large(a), x);
}
PUBLISH1(erf)

template <typename F> FUNCTION F __erfc(F x) {
    F y = __erfc_positive(__builtin_abs(x));
    return __builtin_select(x < 0, 2 - y, y);
}
PUBLISH1(erfc)
