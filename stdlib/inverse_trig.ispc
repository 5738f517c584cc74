// The inverse trigonometric functions.
#include "internal/maths.isph"

// __asin_reduced is asin(a) for 0 <= a < 1/2, and acos(a) / 2, which is asin(sqrt((1 - a) / 2)), from there to 1.
template <typename F> FUNCTION F __asin_reduced(F a) {
    F halved = REAL(0.5f) - REAL(0.5f) * a;
    F z = __builtin_min(a * a, halved), s = __builtin_min(a, __builtin_sqrt(halved));
    if (IS_DOUBLE)
        return s + s * z * POLY(12, z, 0.16666666666665383d, 0.07500000000342895d, 0.04464285682360798d,
                                0.0303819593259296d, 0.022371753654876984d, 0.01735976906950921d, 0.013884619008868889d,
                                0.01217314252079364d, 0.00651145057208091d, 0.019572262040152204d,
                                -0.01629148523415578d, 0.03195718928762491d);
    return s + s * z * POLY(5, z, 0.16666754f, 0.07495252f, 0.04547605f, 0.024152013f, 0.042212006f);
}

template <typename F> FUNCTION F __asin(F x) {
    F a = __builtin_abs(x), angle = __asin_reduced(a);
    return __or_sign(__builtin_select(a < REAL(0.5f), angle, HALF_PI - 2 * angle), x);
}
PUBLISH1(asin)

template <typename F> FUNCTION F __acos(F x) {
    F a = __builtin_abs(x), angle;
    if (IS_DOUBLE) {
        angle = __asin_reduced(a);
        angle = __builtin_select(a < REAL(0.5f), HALF_PI - angle, 2 * angle);
    } else { // one fit covers [0, 1]
        angle = __builtin_sqrt(1 - a) * POLY(8, a, HALF_PI, -0.21460195f, 0.08901728f, -0.050370425f, 0.03139597f,
                                             -0.017772997f, 0.007140007f, -0.0013907265f);
    }
    return __builtin_select(x < 0, PI - angle, angle);
}
PUBLISH1(acos)

// __atan_reduced is atan(t), for 0 <= t <= 1.
template <typename F> FUNCTION F __atan_reduced(F t) {
    F z = t * t;
    if (IS_DOUBLE) { // in two halves, which run side by side
        F z2 = z * z, z4 = z2 * z2;
        F low = POLY(8, z, -0.3333333333333186d, 0.1999999999975517d, -0.14285714271340416d, 0.11111110678863632d,
                     -0.09090901236853467d, 0.07692212943033186d, -0.0666586043876988d, 0.05877308106413d);
        F high = POLY(11, z, -0.05239234113552968d, 0.04673952408201736d, -0.04092643608069752d, 0.03406789016089778d,
                      -0.02582688555674389d, 0.016978110630199408d, -0.009184605388954825d, 0.0038559949312450773d,
                      -0.001164077407027802d, 0.0002230232907058772d, -2.0258606357135477e-5d);
        return t + t * z * (z4 * z4 * high + low);
    }
    return t + t * z * POLY(8, z, -0.33333153f, 0.19993766f, -0.1421099f, 0.10665739f, -0.07551646f, 0.04320521f,
                            -0.016363893f, 0.0029196998f);
}

template <typename F> FUNCTION F __atan(F x) {
    F a = __builtin_abs(x);
    F angle = __atan_reduced(__builtin_min(a, 1 / a));
    return __or_sign(__builtin_select(a > 1, HALF_PI - angle, angle), x);
}
PUBLISH1(atan)

template <typename F> FUNCTION F __atan2(F y, F x) {
    F across = __builtin_abs(x), up = __builtin_abs(y);
    F small = __builtin_min(across, up), large = __builtin_max(up, across); // a NaN in either reaches one of them
    F t = small / large;
    t = small == large ? (large == 0 ? REAL(0) : REAL(1)) : t;
    F angle = __atan_reduced(t);
    angle = __builtin_select(up > across, HALF_PI - angle, angle);
    return __or_sign(__builtin_select(signbits(x) != 0, PI - angle, angle), y);
}
PUBLISH2(atan2)
