// add.ll is this file after
//   clang --target=hexagon -mv68 -mhvx -O2 -fno-unroll-loops -fno-discard-value-names -fno-ident -S -emit-llvm add.c
typedef unsigned char Bytes __attribute__((vector_size(128), aligned(1)));

// The buffers may lie at any address, and may overlap.
void add(Bytes *out, const Bytes *a, const Bytes *b, int vectors) {
  for (int i = 0; i < vectors; i++) out[i] = a[i] + b[i];
}
