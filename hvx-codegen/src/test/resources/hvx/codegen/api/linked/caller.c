#include "abi.h"

static Pair pairs[8];
static Vector singles[3];

static int triple(int x) { return 3 * x + counter; }

static void print_all(const void *words, unsigned bytes) {
  unsigned hash = 0;
  for (unsigned i = 0; i < bytes / 4; i++) hash = 31 * hash + ((const unsigned *)words)[i];
  print(hash);
}

void run(void) {
  long long wide = scalars(-3, 1ll << 40, 65000, 1, -(1ll << 50), 17, 100.f, 1e10);
  print_all(&wide, sizeof wide);

  Large large = {1ll << 33, {4, 5, 6}};
  Large changed = records((Small){7, -300}, large, 9);
  print_all(&large, sizeof large);
  print_all(&changed, sizeof changed);

  for (int i = 0; i < 8 * 64; i++) ((int *)pairs)[i] = i * i;
  for (int i = 0; i < 3 * 32; i++) ((int *)singles)[i] = -7 * i;
  Pair sum = vectors(singles[0], pairs[0], singles[1], pairs[1], pairs[2], pairs[3], pairs[4], pairs[5], pairs[6], 40,
                     singles[2], pairs[7]);
  print_all(&sum, sizeof sum);

  print(unnamed(7, 1, 2ll << 30, 3, 4ll << 30, 5, 6ll << 30, 7));
  print(calls_back(triple, 6));
  print(dispatch((const unsigned char[]){0, 9, 1, 0, 1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 2}));
  for (const Row *row = rows; row < rows + 2; row++) {
    print(row->name[2] + row->name[5] + row->step(6) + *row->cell + (row->wide >> 32));
    print_all(&row->real, sizeof row->real);
  }
  unsigned word = 0x1234;
  print(assembly(&word, 6, 5ll << 32));
  print(word);
  print(circular((short[]){1, 2, 3, 4}));
  print(narrow(99));
  print(absent ? absent() : counter);
}
