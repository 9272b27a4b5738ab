typedef int V __attribute__((vector_size(128)));
int calls;
__attribute__((noinline)) void add(V *out, const V *a, int n) {
  for (int i = 0; i < n; i++) {
    V x = a[i];
    out[i] = x + x;
  }
  calls++;
}
int top(V *out, const V *a, int n) {
  add(out, a, n);
  return calls + 1;
}
