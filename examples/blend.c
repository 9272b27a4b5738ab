// Mixes three parts of one row of pixels with one part of another.
void blend(unsigned char *restrict out, const unsigned char *a, const unsigned char *b, int n) {
  for (int i = 0; i < n; i++) out[i] = (3 * a[i] + b[i] + 2) >> 2;
}
