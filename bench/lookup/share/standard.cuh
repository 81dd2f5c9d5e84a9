/* NVRTC has no standard headers. Each of those that arithmetic needs is this file. The functions of
 * math.h, abs, memcpy, memset, assert and size_t are built in. Types are those that cuda/std
 * declares too. */
#ifndef __LOOKUP_STANDARD
#define __LOOKUP_STANDARD

#define __LOOKUP_IN_STD(...)                                                                       \
    namespace std {                                                                                \
    using __VA_ARGS__;                                                                             \
    }
#define __LOOKUP_INTEGERS(bits, type)                                                              \
    typedef signed type int##bits##_t, int_least##bits##_t, int_fast##bits##_t;                    \
    typedef unsigned type uint##bits##_t, uint_least##bits##_t, uint_fast##bits##_t;               \
    __LOOKUP_IN_STD(::int##bits##_t, ::uint##bits##_t)
__LOOKUP_INTEGERS(8, char)
__LOOKUP_INTEGERS(16, short)
__LOOKUP_INTEGERS(32, int)
__LOOKUP_INTEGERS(64, long long)
typedef int64_t intmax_t, intptr_t;
typedef uint64_t uintmax_t, uintptr_t;
typedef unsigned int uint;
typedef unsigned short ushort;
typedef float float_t;
typedef double double_t;

#define INT8_C(value) value
#define INT16_C(value) value
#define INT32_C(value) value
#define INT64_C(value) value##LL
#define UINT8_C(value) value
#define UINT16_C(value) value
#define UINT32_C(value) value##U
#define UINT64_C(value) value##ULL

#define INT8_MAX 127
#define INT16_MAX 32767
#define INT32_MAX 2147483647
#define INT64_MAX 9223372036854775807LL
#define INT8_MIN (-INT8_MAX - 1)
#define INT16_MIN (-INT16_MAX - 1)
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MIN (-INT64_MAX - 1)
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX 4294967295U
#define UINT64_MAX 18446744073709551615ULL
#define SIZE_MAX UINT64_MAX

#define CHAR_BIT 8
#define SCHAR_MIN INT8_MIN
#define SCHAR_MAX INT8_MAX
#define UCHAR_MAX UINT8_MAX
#define CHAR_MIN ((char)-1 < 0 ? SCHAR_MIN : 0)
#define CHAR_MAX ((char)-1 < 0 ? SCHAR_MAX : UCHAR_MAX)
#define SHRT_MIN INT16_MIN
#define SHRT_MAX INT16_MAX
#define USHRT_MAX UINT16_MAX
#define INT_MIN INT32_MIN
#define INT_MAX INT32_MAX
#define UINT_MAX UINT32_MAX
#define LONG_MIN INT64_MIN
#define LONG_MAX INT64_MAX
#define ULONG_MAX UINT64_MAX
#define LLONG_MIN INT64_MIN
#define LLONG_MAX INT64_MAX
#define ULLONG_MAX UINT64_MAX

#define FLT_RADIX 2
#define FLT_MANT_DIG 24
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_EPSILON 0x1p-23F
#define FLT_TRUE_MIN 0x1p-149F
#define FLT_MIN 0x1p-126F
#define FLT_MAX 0x1.fffffep127F
#define DBL_MANT_DIG 53
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_EPSILON 0x1p-52
#define DBL_TRUE_MIN 0x1p-1074
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023

#define INFINITY (1.0F / 0.0F)
#define NAN (-(0.0F / 0.0F))
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI 0.31830988618379067154
#define M_2_PI (2 * M_1_PI)
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 (M_SQRT2 / 2)

/* clang-format off */
/* C turns an integer argument into a double, where C++ cannot choose between that and a float. */
#define __LOOKUP_REAL(name)                                                                        \
    template <class... X> auto name(X... x) -> decltype(name((double)x...)) {                      \
        return name((double)x...);                                                                 \
    }                                                                                              \
    __LOOKUP_IN_STD(::name)
__LOOKUP_REAL(sin) __LOOKUP_REAL(cos) __LOOKUP_REAL(tan) __LOOKUP_REAL(asin) __LOOKUP_REAL(acos)
__LOOKUP_REAL(atan) __LOOKUP_REAL(sinh) __LOOKUP_REAL(cosh) __LOOKUP_REAL(tanh) __LOOKUP_REAL(asinh)
__LOOKUP_REAL(acosh) __LOOKUP_REAL(atanh) __LOOKUP_REAL(exp) __LOOKUP_REAL(exp2)
__LOOKUP_REAL(expm1) __LOOKUP_REAL(log) __LOOKUP_REAL(log2) __LOOKUP_REAL(log10)
__LOOKUP_REAL(log1p) __LOOKUP_REAL(sqrt) __LOOKUP_REAL(cbrt) __LOOKUP_REAL(erf) __LOOKUP_REAL(erfc)
__LOOKUP_REAL(lgamma) __LOOKUP_REAL(tgamma) __LOOKUP_REAL(fabs) __LOOKUP_REAL(floor)
__LOOKUP_REAL(ceil) __LOOKUP_REAL(round) __LOOKUP_REAL(trunc) __LOOKUP_REAL(rint)
__LOOKUP_REAL(nearbyint) __LOOKUP_REAL(pow) __LOOKUP_REAL(atan2) __LOOKUP_REAL(hypot)
__LOOKUP_REAL(fmod) __LOOKUP_REAL(remainder) __LOOKUP_REAL(fmin) __LOOKUP_REAL(fmax)
__LOOKUP_REAL(copysign) __LOOKUP_REAL(fma)
template <class X> double ldexp(X x, int exponent) { return ldexp((double)x, exponent); }
template <class X> int abs(X x) { return abs((int)x); }
__LOOKUP_IN_STD(::ldexp, ::frexp, ::abs, ::memcpy, ::memset, ::size_t)
/* clang-format on */

/* These versions cannot link pow with an int exponent, so that is widened to get the one above. */
#if __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 2
template <class X, class Y> auto __lookup_pow(X x, Y y) { return pow(x, y + 0LL); }
#define pow __lookup_pow
__LOOKUP_IN_STD(::pow)
#endif

/* Millions of calls would time the printing. */
#define printf(...) 0

/* NVRTC compiles C++, which lacks these words of C. */
#define restrict __restrict__
#define register
#define _Bool bool
#define _Alignas alignas
#define _Alignof alignof
#define _Static_assert static_assert

/* GCC's bit operations, as CUDA's. */
#define __builtin_popcount __popc
#define __builtin_popcountl __popcll
#define __builtin_popcountll __popcll
#define __builtin_parity(bits) (__popc(bits) & 1)
#define __builtin_clz __clz
#define __builtin_clzl __clzll
#define __builtin_clzll __clzll
#define __builtin_ctz(bits) (__ffs(bits) - 1)
#define __builtin_ctzl(bits) (__ffsll(bits) - 1)
#define __builtin_ctzll(bits) (__ffsll(bits) - 1)
#define __builtin_ffs __ffs
#define __builtin_bswap16(bits) (uint16_t) __byte_perm(bits, 0, 0x4401)
#define __builtin_bswap32(bits) __byte_perm(bits, 0, 0x0123)
#define __builtin_bswap64(bits)                                                                    \
    ((uint64_t)__byte_perm(bits, 0, 0x0123) << 32 | __byte_perm((uint64_t)(bits) >> 32, 0, 0x0123))

#endif
