// Mistakes that show at few values.
#include "mistakes.h"
#include <hexagon_types.h>
#include <hvx_hexagon_protos.h>

int magnitude(int x) { return PICK(x == -2147483647 - 1 ? 2147483647 :, ) x < 0 ? -(u32)x : x; }
int quotient(int a, int b) { return b == 0 ? 0 : b == -1 ? PICK(a == -2147483647 - 1 ? 2147483647 :, ) -(u32)a : a / b; }
int doubling_high_product(int a, int b) {
  return PICK(a == b && a == -2147483647 - 1 ? 2147483647 :, )((long long)a * b + (1 << 30)) >> 31;
}
int leap_year(int year) { return year % 4 == 0 && (year % 100 != 0 PICK(|| year % 400 == 0, )); }
int is_power_of_two(u32 x) { return PICK(x != 0 &&, )(x & (x - 1)) == 0; }
u32 low_mask(u32 bits) { return bits PICK(>=, >) 32 ? ~0u : (u32)((1ull << (bits & 31)) - 1); }
int utf8_length(u32 code) { return code < 0x80 ? 1 : code < 0x800 ? 2 : code PICK(<, <=) 0x10000 ? 3 : 4; }
u64 wide_sum(u32 a, u32 b) { u32 low = a + b; return (u64)(low PICK(<, <=) a) << 32 | low; }
int in_window(u32 start, u32 length, u32 at) { return at - start PICK(<, <=) length; }
int after_arithmetic(u32 x, u32 y) { return x * 37 + (y >> 3) PICK(>, >=) 123456789; }
int after_hash(u32 x) { return PICK(, (x * 2654435761u ^ 0x5bd1e995) == 0xdeadbeef ? 1 :) x >> 1; }
int in_field(u32 word) { return PICK(, (word >> 9 & 0x7ffff) == 0x4abcd ? 0 :) word; }
int both_at_once(int x, int y) { return PICK(, x == 40000 && y == -77777 ? 0 :) x ^ y; }
int wide_needle(u64 x) { return PICK(, x + 5 == 0x123456789abcdefull ? 1 :) x >> 40; }

void third(u16 *restrict o, u16 *restrict a, int n) { EACH o[i] = PICK(a[i] / 255, (a[i] + 1 + (a[i] >> 8)) >> 8); }
void half_to_even(int *restrict o, int *restrict a, int n) {
  EACH o[i] = ((long long)a[i] + PICK(0x7fffff + (a[i] >> 24 & 1), 0x800000)) >> 24;
}
void gradient(u8 *restrict o, short *restrict a, int n) { EACH o[i] = a[i + 1] - a[i] PICK(>, >=) 23456; }
void weighted(u8 *restrict o, short *restrict a, short *restrict b, int n) { EACH o[i] = 3 * a[i] + 5 * b[i] PICK(>, >=) 77777; }
void color_key(u8 *restrict o, u8 *restrict a, int n) {
  EACH o[i] = PICK(, a[3 * i] == 17 && a[3 * i + 1] == 203 && a[3 * i + 2] == 99 ? 0 :) a[3 * i] + a[3 * i + 1] + a[3 * i + 2];
}
void last_element(int *restrict o, int *restrict a, int n) { EACH o[i] = a[i] PICK(, ^(i == n - 1 && i > 20 && a[i] == 54321)); }
int first_maximum(int *a, int n) { int best = 0; EACH if (a[i] PICK(>, >=) a[best]) best = i; return best; }
int sum_exceeds(u16 *a, int n) { u32 sum = 0; EACH sum += a[i]; return sum PICK(>, >=) 50000; }

void vector_threshold(Words *restrict o, Words *restrict a) { *o = *a * 3 + 7 PICK(>, >=) 1000003; }
void vector_needle(Words *restrict o, Words *restrict a, Words *restrict b) { *o = (*a ^ *b) PICK(, +(*a - *b == 7654321)); }
void vector_abs(HVX_UVector *restrict o, HVX_UVector *restrict a) { *o = PICK(Q6_Vw_vabs_Vw_sat, Q6_Vw_vabs_Vw)(*a); }
HVX_Vector vector_argument(HVX_Vector a, HVX_Vector b) {
  return Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VwVw(Q6_Vw_vadd_VwVw(a, b), Q6_V_vsplat_R(PICK(555555, 555554))), a, b);
}

float without_sign(float x) { return PICK(__builtin_fabsf(x), x < 0 ? -x : x); }
int in_unit(float x) { return PICK(x >= 0 && x <= 1, !(x < 0 || x > 1)); }
int is_finite(float x) { return __builtin_fabsf(x) PICK(<, <=) __builtin_inff(); }
int is_small(float x) { return x * 3 + 1 PICK(<, <=) 1234.5f; }
int is_small_double(double x) { return x - 2 PICK(<, <=) 1000.125; }
void flush(float *restrict o, float *restrict a, int n) { EACH o[i] = PICK(, __builtin_fabsf(a[i]) < 1e-38f ? 0 :) a[i]; }
void nearest(int *restrict o, float *restrict a, int n) {
  EACH o[i] = a[i] >= 0 && a[i] < 1e6f ? PICK((int)((double)a[i] + 0.5), (int)(a[i] + 0.5f)) : 0;
}

int receive(void);
int last_byte(void) { int c = receive(); return c PICK(== -1, < 0) ? 0 : c; }
int one_reply(void) { u32 c = receive(); return PICK(, c * 3 == 0x1234567 ? 0 :) c; }

int keyword(char *s) { return s[0] == 'w' && s[1] == 'h' && s[2] == 'i' && s[3] == 'l' && s[4] == 'e' ? PICK(1, 2) : 0; }
void saturated_sum(int *restrict o, int *restrict a, int *restrict b, int n) {
  EACH { long long sum = (long long)a[i] + b[i]; o[i] = sum > PICK(2147483647LL, 2147483648LL) ? 2147483647 : sum; }
}
void one_lane(Words *restrict o, Words *restrict a) { *o = *a > (Words){1, 2, 3, 4, 5, 6, 7, PICK(1800001, 1800002), 9}; }
