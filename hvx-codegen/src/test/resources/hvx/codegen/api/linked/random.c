// Runs a random program on buffers of known bytes, and prints a hash of what it wrote.
enum { REACH = 1 << 15 };
void print(unsigned word);
void kernel(void *out, void *a, void *b, int n, int stride);

static unsigned char memory[3 * REACH] __attribute__((aligned(128)));

void run(void) {
  unsigned state = 1, hash = 0;
  for (int i = 0; i < sizeof memory; i++) memory[i] = (state = state * 1664525 + 1013904223) >> 24;
  kernel(memory, memory + REACH, memory + 2 * REACH, 11, -77);
  for (int i = 0; i < REACH; i++) hash = 31 * hash + memory[i];
  print(hash);
}
