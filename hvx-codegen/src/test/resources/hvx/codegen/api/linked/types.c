// Passes and returns each kind of type, early and late in the list, and unnamed. With -DCALLEE it is the other side.
// The caller prints the line of every check that fails, and then how many there were in all.
#include <stdarg.h>

#define VECTOR(name, lane, count) typedef lane name __attribute__((ext_vector_type(count)));
VECTOR(Bytes2, char, 2) VECTOR(Bytes3, char, 3) VECTOR(Bytes4, char, 4) VECTOR(Bytes16, char, 16)
VECTOR(Bytes100, char, 100) VECTOR(Bytes256, char, 256) VECTOR(Bytes512, char, 512) VECTOR(Shorts4, short, 4)
VECTOR(Shorts5, short, 5) VECTOR(Words3, int, 3) VECTOR(Words8, int, 8) VECTOR(Words16, int, 16)
VECTOR(Floats2, float, 2) VECTOR(Floats32, float, 32) VECTOR(Doubles16, double, 16)
typedef struct { char bytes[3]; } Three;
typedef struct { char bytes[7]; } Seven;
typedef struct { char bytes[9]; } Nine;
typedef struct { int words[3]; } Twelve;
typedef struct { short halves[101]; } Long;
typedef struct { _Alignas(32) int words[8]; } Aligned;
typedef struct { Bytes256 pair; } Wrapped;
typedef _Complex float ComplexFloat;
typedef _Complex double ComplexDouble;
typedef _BitInt(24) Bits24;
typedef _BitInt(40) Bits40;
typedef _BitInt(128) Bits128;

void print(unsigned word);
void see(const void *bytes, int size, int after);
extern union { Bytes512 aligned; unsigned char bytes[512]; } given;

#ifdef CALLEE
#define NAMED(T, size)                                                                     \
  T early##T(int a, T x, int b) { see(&x, size, b); return *(T *)given.bytes; }            \
  void late##T(long long a, long long b, int c, T x, T y, int d) { see(&y, size, d); }
#define UNNAMED(T, size)                                                                   \
  void unnamed##T(int a, ...) {                                                            \
    va_list list;                                                                          \
    va_start(list, a);                                                                     \
    for (int round = 0; round < 4; round++) {                                              \
      T x = va_arg(list, T);                                                               \
      see(&x, size, va_arg(list, int));                                                    \
    }                                                                                      \
    va_end(list);                                                                          \
  }
#else
__typeof__(given) given;
static int line, checks;

void see(const void *bytes, int size, int after) {
  int differs = after != 77;
  for (int at = 0; at < size; at++) differs |= ((const volatile unsigned char *)bytes)[at] != given.bytes[at];
  if (differs) print(line);
  checks++;
}

#define NAMED(T, size) {                                                                   \
  T early##T(int, T, int), x = *(T *)given.bytes;                                          \
  void late##T(long long, long long, int, T, T, int);                                      \
  line = __LINE__;                                                                         \
  T result = early##T(1, x, 77);                                                           \
  see(&result, size, 77);                                                                  \
  late##T(1, 2, 3, x, x, 77); }
#define UNNAMED(T, size) {                                                                 \
  void unnamed##T(int, ...);                                                               \
  T x = *(T *)given.bytes;                                                                 \
  unnamed##T(1, x, 77, x, 77, x, 77, x, 77); }

void run(void) {
  for (int at = 0; at < 512; at++) ((volatile unsigned char *)given.bytes)[at] = at * 7 + (at >> 8) + 1;
#endif
#define BOTH(T, size) NAMED(T, size) UNNAMED(T, size)

// A type is only NAMED if the va_arg of clang does not find it where the calls of clang put it.
BOTH(Bytes4, 4)
BOTH(Shorts4, 8)
NAMED(Bytes2, 2)
NAMED(Bytes3, 3)
NAMED(Bytes16, 16)
NAMED(Bytes100, 100)
NAMED(Bytes256, 256)
NAMED(Bytes512, 512)
NAMED(Shorts5, 10)
NAMED(Words3, 12)
NAMED(Words8, 32)
NAMED(Words16, 64)
NAMED(Floats2, 8)
NAMED(Floats32, 128)
NAMED(Doubles16, 128)
NAMED(Three, 3)
NAMED(Seven, 7)
NAMED(Nine, 9)
BOTH(Twelve, 12)
NAMED(Long, 202)
BOTH(Aligned, 32)
BOTH(Wrapped, 256)
NAMED(ComplexFloat, 8)
BOTH(ComplexDouble, 16)
BOTH(Bits24, 3)
BOTH(Bits40, 5)
BOTH(Bits128, 16)

#ifndef CALLEE
  print(checks);
}
#endif
