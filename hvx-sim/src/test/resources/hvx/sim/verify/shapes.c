// Mistakes that show at few sizes, misalignments or overlaps.
#include "mistakes.h"

void tail_of_127(u8 *restrict o, u8 *restrict a, int n) {
  int i = 0;
  for (; i + 128 <= n; i += 128) *(Bytes *)(o + i) = *(Bytes *)(a + i) + 1;
  for (int left = PICK(n - i, (n - i) % 127); left > 0; left--, i++) o[i] = a[i] + 1;
}
void one_vector(u8 *restrict o, u8 *restrict a, int n) {
  if (n PICK(<, <=) 128) { for (int i = 0; i < (n & 127); i++) o[i] = a[i]; return; }
  for (int i = 0; i < n; i += 128) *(Bytes *)(o + MIN(i, n - 128)) = *(Bytes *)(a + MIN(i, n - 128));
}
u32 short_counter(u8 *a, int n) { PICK(u32, u16) count = 0; EACH count += a[i] != 0; return count; }
void one_large_size(u8 *restrict o, u8 *restrict a, int n) { EACH o[i] = a[i] + 1; PICK(, if (n * 3 == 60003) o[5]++;) }
void one_shape(u8 *restrict o, u8 *restrict a, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) o[y * width + x] = a[y * width + x] PICK(, +(width == 37 && height == 19));
}
void head(u8 *o, int n) {
  int i = 0, first = MIN(n, PICK(-(u32)o & 127, (-(u32)o & 127) % 127));
  for (; i < first; i++) o[i] = 1;
  for (i = MIN(n, (int)(-(u32)o & 127)); i < n; i++) o[i] = 2;
}
void two_misalignments(u8 *restrict o, u8 *restrict a, int n) {
  EACH o[i] = a[i] PICK(, ^(((u32)o & 127) == 93 && ((u32)a & 127) == 6));
}
void size_and_misalignment(u8 *restrict o, u8 *restrict a, int n) {
  EACH o[i] = a[i] + 1;
  PICK(, if (n == 300 && ((u32)a & 127) == 77) o[0]++;)
}
void alias_distance(u8 *o, u8 *a, int n) {
  int i = 0;
  if ((u32)(o - a) >= PICK(128, 127))
    for (; i + 128 <= n; i += 128) *(Bytes *)(o + i) = *(Bytes *)(a + i) + 1;
  for (; i < n; i++) o[i] = a[i] + 1;
}
void move(u8 *o, u8 *a, int n) {
  if (o > a && o < a + n PICK(, -1)) for (int i = n - 1; i >= 0; i--) o[i] = a[i] + 1;
  else EACH o[i] = a[i] + 1;
}
void far_ahead(u8 *o, u8 *a) { u8 late = PICK(0, a[201]); o[0] = 1; o[1] = PICK(a[201], late); }
typedef struct { u8 *to, *from; } Job;
void in_place(const Job *job) {
  u8 *to = job->to, *from = job->from, early = from[0];
  to[0] = from[1];
  to[1] = PICK(early, from[0]);
}
