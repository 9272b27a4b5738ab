// The loops whose cycles docs/guide/floats.md gives. Each iteration is one register.
typedef float Floats __attribute__((vector_size(128)));

void sum(Floats *restrict o, const Floats *a, const Floats *b, int n) {
#pragma nounroll
  for (int i = 0; i < n; i++) o[i] = a[i] + b[i];
}

void product(Floats *restrict o, const Floats *a, const Floats *b, int n) {
#pragma nounroll
  for (int i = 0; i < n; i++) o[i] = a[i] * b[i];
}

void accumulate(Floats *restrict o, const Floats *a, const Floats *b, int n) {
#pragma nounroll
  for (int i = 0; i < n; i++) o[i] += a[i] * b[i];
}
