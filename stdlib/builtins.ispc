// The primitives that the library is written over. __builtin_OP is the IR operation
// named OP, in its unsigned form for unsigned integers. An operation that takes a
// mask gets the current one; all others see every lane, active or not.

// Lane by lane.
template <typename T> T __builtin_abs(T x);
template <typename T> T __builtin_min(T x, T y); // x < y ? x : y
template <typename T> T __builtin_max(T x, T y); // x > y ? x : y
template <typename T> T __builtin_add_sat(T x, T y);
template <typename T> T __builtin_sub_sat(T x, T y);
template <typename T> T __builtin_popcount(T x);
template <typename T> T __builtin_clz(T x);
template <typename T> T __builtin_ctz(T x);
template <typename T> T __builtin_fma(T x, T y, T z); // rounded once if __have_fma
template <typename T> T __builtin_sqrt(T x);
template <typename T> T __builtin_floor(T x);
template <typename T> T __builtin_ceil(T x);
template <typename T> T __builtin_trunc(T x);
template <typename T> T __builtin_roundeven(T x);
template <typename T> T __builtin_rcp_estimate(T x); // to __estimate_bits at least
template <typename T> T __builtin_rsqrt_estimate(T x);
template <typename To, typename From> To __builtin_bitcast(From x);
template <typename Bool, typename T> T __builtin_select(Bool c, T x, T y);

// Across lanes. A lane number is taken modulo programCount.
uniform bool __builtin_any(varying bool x);
uniform bool __builtin_all(varying bool x);
uniform uint64 __builtin_bits(varying bool x);
template <typename T> uniform T __builtin_extract(T x, uniform int32 lane);
template <typename T> T __builtin_insert(T x, uniform int32 lane, uniform T y);
template <typename T> T __builtin_permute(T x, varying int32 lanes);
template <typename T> uniform T __builtin_reduce_add(T x);
template <typename T> uniform T __builtin_reduce_min(T x);
template <typename T> uniform T __builtin_reduce_max(T x);
template <typename T> uniform T __builtin_reduce_and(T x);
template <typename T> uniform T __builtin_reduce_or(T x);
template <typename T> T __builtin_scan_add(T x); // of the lanes below each
template <typename T> T __builtin_scan_and(T x);
template <typename T> T __builtin_scan_or(T x);

// Memory.
template <typename T> T __builtin_packed_load(const void *uniform p);
template <typename T> void __builtin_packed_store(void *uniform p, T x);
template <typename T> T __builtin_stream_load(const void *uniform p);
template <typename T> void __builtin_stream_store(void *uniform p, T x);
void __builtin_move(void *uniform to, const void *uniform from, uniform int64 bytes);
void __builtin_fill(void *uniform to, uniform int8 x, uniform int64 bytes);
void __builtin_prefetch(const void *uniform p, uniform int32 write, uniform int32 locality);

// Atomics, on a uniform T. Each gives the old value.
template <typename T> T __builtin_atomic_add(void *uniform p, T x);
template <typename T> T __builtin_atomic_min(void *uniform p, T x);
template <typename T> T __builtin_atomic_max(void *uniform p, T x);
template <typename T> T __builtin_atomic_and(void *uniform p, T x);
template <typename T> T __builtin_atomic_or(void *uniform p, T x);
template <typename T> T __builtin_atomic_xor(void *uniform p, T x);
template <typename T> T __builtin_atomic_swap(void *uniform p, T x);
template <typename T> T __builtin_atomic_compare_swap(void *uniform p, T expected, T x);
void __builtin_fence();

// The machine.
uniform int64 __builtin_clock();
uniform int32 __builtin_cores();
void __builtin_flush_denormals();
uniform bool __builtin_random(void *uniform p, uniform int32 bytes);
void __builtin_assume(uniform bool c);
