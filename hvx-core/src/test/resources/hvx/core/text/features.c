// C that makes clang write as many kinds of IR as it can.
#include <stdarg.h>
#include <stdatomic.h>

typedef int Words __attribute__((vector_size(128), aligned(4)));
typedef _Bool Lanes __attribute__((ext_vector_type(32)));
typedef float Floats __attribute__((vector_size(16)));

struct __attribute__((packed)) Packed { char tag; int value; short rest[3]; };
struct Node { struct Node *next; unsigned small : 3; double weight; };
struct Big { int cells[20]; };

__asm__(".globl marker\n.set marker, 7");

extern int table[];
extern int maybe __attribute__((weak));
_Thread_local int counter = 3;
static struct Node last = {&last, 5, 0.1};
struct Packed packed __attribute__((section(".data.packed"), used)) = {'x', -1, {1, 2, 3}};
const char greeting[] = "grüße \"\\\n";
int *third = &table[3];
int distance(void) { return (char *)&table[5] - (char *)&last; }
int größe(int n) __asm__("odd name");
int größe(int n) { return n + (&maybe ? maybe : counter); }
int other_name(void) __attribute__((alias("distance")));
__attribute__((constructor)) static void prepare(void) { last.small++; }

int old_style();
int call_old_style(void) { return old_style(1, 2.5f); }

int sum(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  int total = 0;
  while (count--) total += va_arg(arguments, int);
  va_end(arguments);
  return total;
}

int interpret(const unsigned char *code) {
  static void *const steps[] = {&&add, &&twice, &&stop};
  int value = 0;
  goto *steps[*code++];
add:
  value += *code++;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *steps[*code++];
stop:
  return value;
}

int choose(int key, int (*fallback)(int)) {
  switch (key) {
  case 1: case 9: case 40: return sum(1, key);
  case -3: return distance();
  case 77: __builtin_unreachable();
  default: return fallback(key);
  }
}

int assembly(int x) {
  __asm__ volatile("%0 = add(%1,#1)" : "=r"(x) : "r"(x) : "memory");
  __asm__ goto("jump %l0" :::: away);
  return x;
away:
  return -1;
}

int atomics(atomic_int *shared, volatile int *port) {
  int expected = atomic_load_explicit(shared, memory_order_acquire);
  atomic_compare_exchange_weak(shared, &expected, *port);
  atomic_thread_fence(memory_order_seq_cst);
  atomic_signal_fence(memory_order_release);
  atomic_store(shared, 4);
  return atomic_fetch_xor(shared, expected);
}

double numbers(float f, _Complex double z, _BitInt(100) *wide, __fp16 *half, long long n) {
  *wide = *wide * 1267650600228229401496703wb + n;
  *half = *half * 1.5f;
  z *= z;
  return f != f ? __builtin_inf() : -f * 0.1f + 1e100 * __real__ z + (unsigned)f + __builtin_nan("5");
}

struct Big copy(struct Big big, int n) {
  char scratch[n];
  __builtin_memset(scratch, 1, n);
  big.cells[n] = sum(1, scratch);
  return big;
}

Floats mix(Floats a, Floats b, int lane) {
  a[lane] = b[1];
  return __builtin_shufflevector(a, b, 7, -1, 0, 2) + (Floats){1, 2, 0.5f, -0.0f};
}

void blend(int *restrict out, const int *in, int n) {
  in = __builtin_assume_aligned(in, 128);
  for (int i = 0; i < n; i++)
    if (in[i] > 0) out[i] = in[i] * 3;
}

#if __has_builtin(__builtin_masked_load)
void masked(int *out, const int *in, const Words *keys) {
  Lanes mask = __builtin_convertvector(*keys > 0, Lanes);
  __builtin_masked_store(mask, __builtin_masked_load(mask, in), out);
}
#endif
