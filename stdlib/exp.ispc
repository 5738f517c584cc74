// Exponentials and the hyperbolic functions. With x = n ln 2 + r and |r| <= ln 2 / 2,
// exp(x) is 2^n exp(r).
#include "internal/maths.isph"

// __exp_rounded is n + EXPONENT_ROUNDER.
template <typename F> FUNCTION F __exp_rounded(F x) { return x * LOG2_E + EXPONENT_ROUNDER; }

template <typename F> FUNCTION F __exp_remainder(F x, F n) {
    return __builtin_fma(n, (F)-LN2_HIGH, x) - n * LN2_LOW;
}

// __expm1_reduced is exp(r) - 1, for |r| <= ln 2 / 2.
template <typename F> FUNCTION F __expm1_reduced(F r) {
    if (IS_DOUBLE)
        return r + r * r * POLY(10, r, 0.5000000000000006d, 0.16666666666666588d, 0.04166666666657526d,
                                0.00833333333338976d, 0.0013888888932087646d, 0.0001984126971874822d,
                                2.480150461379885e-5d, 2.755740737062778e-6d, 2.7626311313732186e-7d,
                                2.5054005834297988e-8d);
    return r + r * r * POLY(5, r, 0.49999997f, 0.16666542f, 0.041667204f, 0.008366645f, 0.0013882536f);
}

// __exp_reduced is exp(r), for |r| <= ln 2 / 2.
template <typename F> FUNCTION F __exp_reduced(F r) {
    if (IS_DOUBLE)
        return 1 + r * POLY(11, r, 1, 0.5000000000000011d, 0.16666666666666688d, 0.041666666666535006d,
                            0.008333333333370269d, 0.0013888888941588702d, 0.00019841269706896304d, 2.4801495463095e-5d,
                            2.7557447929147782e-6d, 2.76293938462762e-7d, 2.5034916940541214e-8d);
    if (FAST_MATHS)
        return POLY(5, r, 1, 0.9999666f, 0.5000306f, 0.16787896f, 0.04151245f);
    return POLY(6, r, 1, 0.9999997f, 0.49999142f, 0.16667642f, 0.041898847f, 0.008290278f);
}

// __exp_moderate is exp(x), for |x| <= EXP_LIMIT.
template <typename F> FUNCTION F __exp_moderate(F x) {
    F rounded = __exp_rounded(x);
    return __exp_reduced(__exp_remainder(x, rounded - EXPONENT_ROUNDER)) * __power_of_two(rounded);
}

// __exp_extreme is exp(x) 2^k, for any x and a small integer k.
template <typename F, typename Uniform> SLOW_PATH F __exp_extreme(F x, Uniform k) {
    x = __limit(x, EXP_LIMIT * REAL(1.5f));
    F n = __exp_rounded(x) - EXPONENT_ROUNDER;
    return __scale(__exp_reduced(__exp_remainder(x, n)), n + k);
}

template <typename F> FUNCTION F __exp(F x) {
    if (FAST_MATHS) // the limit takes n to the exponent of zero
        return __exp_moderate(__limit(x, MAX_EXPONENT * LN2));
    F rounded = x * LOG2_E + ROUNDER;
    F y = __add_to_exponent(__exp_reduced(__exp_remainder(x, rounded - ROUNDER)), rounded);
    cif (!(__builtin_abs(x) <= EXP_LIMIT)) {
        // Underflow is common, in Gaussians for one. The exponent of y has only wrapped round, so
        // this mends it, and keeps no other value of the main path in a register.
        F units = __add_to_exponent(y, (F)(ROUNDER + MAX_EXPONENT - 1));
        y = __builtin_select(x < REAL(-1.5f) * EXP_LIMIT, (F)0, __times_min_normal(units));
        if (!(x < 0))
            y = __exp_extreme(x, REAL(0));
    }
    return y;
}
PUBLISH1(exp)

// __expm1_moderate is exp(x) - 1, for |x| <= EXP_LIMIT.
template <typename F> FUNCTION F __expm1_moderate(F x) {
    F rounded = __exp_rounded(x);
    F scale = __power_of_two(rounded);
    return scale * __expm1_reduced(__exp_remainder(x, rounded - EXPONENT_ROUNDER)) + (scale - 1);
}

template <typename F> FUNCTION F __expm1(F x) {
    F y = __or_sign(__expm1_moderate(x), x);
    if (__builtin_abs(x) > EXP_LIMIT)
        y = __exp_extreme(x, REAL(0)) - 1;
    return y;
}
PUBLISH1(expm1)

template <typename F> FUNCTION F __sinh(F x) {
    F a = __builtin_abs(x);
    F t = __expm1_moderate(a);
    F y = REAL(0.5f) * (t + t / (t + 1));
    if (a > EXP_LIMIT)
        y = __exp_extreme(a, REAL(-1));
    return __or_sign(y, x);
}
PUBLISH1(sinh)

template <typename F> FUNCTION F __cosh(F x) {
    F a = __builtin_abs(x);
    F e = __exp_moderate(a);
    F y = REAL(0.5f) * e + REAL(0.5f) / e;
    if (a > EXP_LIMIT)
        y = __exp_extreme(a, REAL(-1));
    return y;
}
PUBLISH1(cosh)

template <typename F> FUNCTION F __tanh(F x) {
    F a = __builtin_min((F)20, __builtin_abs(x)); // tanh(20) rounds to 1
    F t = __expm1_moderate(a + a);
    return __or_sign(t / (t + 2), x);
}
PUBLISH1(tanh)
