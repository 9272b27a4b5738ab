typedef int V __attribute__((vector_size(128)));
static inline int get(const int *p, int i) {
  return p[i];
}
static inline void put(int *p, int i, int v) {
  p[i] = v;
}
__attribute__((noinline)) void copy(int *out, const int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) {
    int x = get(a, i);
    int y = get(b, i);
    put(out, i, x * y + (x < y));
  }
}
static inline void twice(int *out, const int *a, const int *b, int n) {
  copy(out, a, b, n);
  out[0]++;
}
void top(int *out, const int *a, const int *b, int n) {
  twice(out, a, b, n);
}
