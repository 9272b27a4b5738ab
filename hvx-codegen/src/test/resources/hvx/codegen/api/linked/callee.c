#include <stdarg.h>
#include "abi.h"

int counter = 5, cells[5] = {1, 2, 3, 4, 5};
static int zeroes[100];
static int square(int x) { return x * x + zeroes[x & 63]++; }
int negate(int x) { return -x; }
int also_negate(int x) __attribute__((alias("negate")));
const Row rows[2] = {{"fi\"rst\n\377", square, &cells[3], -1ll << 40, 2.5f}, {"second", also_negate, cells, 7, -0.f}};

long long scalars(signed char a, long long b, unsigned short c, _Bool d, long long e, int f, float g, double h) {
  return a + 3 * b + 5 * c + 7 * d + e / 1000 + 13 * f + (int)(g / 3) + (long long)(h + h) + counter++;
}

Large records(Small small, Large large, int last) {
  large.first += small.tag;
  large.rest[29] = small.value * last;
  return large;
}

Pair vectors(Vector a, Pair b, Vector c, Pair d, Pair e, Pair f, Pair g, Pair h, Pair i, int n, Vector j, Pair k) {
  Pair sum = b + d - e + (f ^ g) + h + h - i + (k << 2);
  sum[n] += a[1] - c[2] + j[31];
  return sum;
}

int unnamed(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  int sum = 0;
  for (int i = 0; i < count; i++) sum = 3 * sum + (i & 1 ? va_arg(list, long long) >> 30 : va_arg(list, int));
  return sum + va_arg(copy, int);
}

int calls_back(int (*callback)(int), int depth) {
  int kept[depth + 1];
  Vector aligned = {depth};
  for (int i = 0; i <= depth; i++) kept[i] = callback(i);
  __asm__ volatile("" : : "r"(&aligned) : "memory");
  return (depth ? calls_back(callback, depth - 1) : 0) + kept[depth / 2] + aligned[0] + ((unsigned)&aligned & 127);
}

int dispatch(const unsigned char *code) {
  static const void *const labels[] = {&&add, &&pick, &&end};
  int value = 1;
  goto *labels[*code++];
add:
  value += *code++;
  goto *labels[*code++];
pick:
  switch (*code++) {
  case 0: value *= 3; break;
  case 1: counter++; break;
  case 2: value ^= counter; break;
  case 3: value -= cells[2]; break;
  case 5: print(value); break;
  default: value <<= 2;
  }
  goto *labels[*code++];
end:
  return value;
}

unsigned assembly(unsigned *word, unsigned x, long long pair) {
  unsigned old, half;
  __asm__ volatile("1: %0 = memw_locked(%2)\n %0 = add(%0,%3)\n memw_locked(%2,p0) = %0\n if (!p0) jump 1b"
                   : "=&r"(old), "+m"(*word) : "r"(word), "r"(x) : "p0");
  __asm__("%0 = add(%H1,#%2)" : "=r"(half) : "r"(pair), "i"(9));
  __asm__("{ r20 = %0; %0 = #3 }\n %0 += mpyi(r20,#5)" : "+r"(x) : : "r20");
  return old + half + x + __atomic_fetch_sub((unsigned char *)word + 1, 3, __ATOMIC_SEQ_CST);
}

int circular(short *ring) {
  short *at = ring + 1;
  int sum = 0;
  for (int i = 0; i < 7; i++) {
    sum = 5 * sum + __builtin_HEXAGON_L2_loadrh_pci(&at, 2, 8, ring);
    __builtin_HEXAGON_S2_storerh_pci(&at, 4, 8, sum, ring);
  }
  return sum + (at - ring);
}

signed char narrow(int x) { return x * 37; }
