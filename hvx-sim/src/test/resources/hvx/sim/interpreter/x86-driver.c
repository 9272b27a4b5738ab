// The start of the program that records x86-answers.txt; X86OracleTest appends the calls.
#include <stdio.h>
#include <string.h>

typedef void Kernel(void *out, void *a, void *b, int n, int stride);

static signed char image[3 << 15], memory[3 << 15] __attribute__((aligned(4096)));
static unsigned hash;

static void load(const char *path) {
  fread(image, 1, sizeof image, fopen(path, "rb"));
}

static void call(Kernel *kernel, int out, int a, int b, int n, int stride, int hashed) {
  memcpy(memory, image, sizeof image);
  kernel(memory + out, memory + a, memory + b, n, stride);
  unsigned bytes = 1;
  for (int i = 0; i < hashed; i++) bytes = 31 * bytes + memory[i];
  hash = 31 * hash + bytes;
}

static void report(const char *name) {
  printf("%s %08x\n", name, hash);
  hash = 0;
}
