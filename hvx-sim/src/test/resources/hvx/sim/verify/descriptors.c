// Mistakes behind checks of a structure's fields, such as Halide's output makes.
#include "mistakes.h"

typedef struct { int min, extent, stride; u32 flags; } Dimension;
typedef struct { u64 device; void *interface; u8 *host; u64 flags; u32 type; int dimensions; Dimension *dim; } Buffer;
int complain(int check, int found);

#define CHECKS(b, first)                                                                                               \
  CHECK(first, b->type == 0x10801) CHECK(first + 1, b->dimensions == 2) CHECK(first + 2, b->dim[0].stride == 1)         \
  CHECK(first + 3, b->dim[0].extent >= 0) CHECK(first + 4, b->dim[1].extent >= 0)                                       \
  CHECK(first + 5, __builtin_llabs((long long)b->dim[1].extent * b->dim[1].stride) <= 0x7fffffff)                       \
  CHECK(first + 6, (long long)b->dim[1].extent * b->dim[0].extent <= 0x7fffffff) CHECK(first + 7, (b->flags & 2) == 0)  \
  CHECK(first + 8, b->host != 0) CHECK(first + 9, b->device == 0) CHECK(first + 10, b->interface == 0)                  \
  CHECK(first + 11, b->dim[1].stride >= b->dim[0].extent)
#define ALL_CHECKS                                                                                                     \
  CHECKS(in, 0) CHECKS(out, 12) CHECK(24, out->dim[0].extent >= 128) CHECK(25, (u32)out->host % 128 == 0)               \
  CHECK(26, out->dim[1].stride % 128 == 0) CHECK(27, in->dim[0].min <= out->dim[0].min - 1)                             \
  CHECK(28, in->dim[0].min + in->dim[0].extent >= out->dim[0].min + out->dim[0].extent + 1)                             \
  CHECK(29, in->dim[1].min <= out->dim[1].min)                                                                         \
  CHECK(30, in->dim[1].min + in->dim[1].extent >= out->dim[1].min + out->dim[1].extent)

static inline __attribute__((always_inline)) int blur(const Buffer *in, const Buffer *out) {
  Dimension x = out->dim[0], y = out->dim[1], from_x = in->dim[0], from_y = in->dim[1];
  u8 *to = out->host, *from = in->host + (x.min - from_x.min) + (y.min - from_y.min) * from_y.stride;
  for (int row = 0; row < y.extent; row++, to += y.stride, from += from_y.stride)
    for (int column = 0; column < x.extent; column += 128) {
      int at = MIN(column, x.extent - PICK(128, 128 - (x.extent % 128 == 77)));
      *(Bytes *)(to + at) = *(Bytes *)(from + at - 1) + *(Bytes *)(from + at + 1);
    }
  return 0;
}

#define CHECK(number, holds) if (!(holds)) return complain(number, out->dimensions);
int one_by_one(const Buffer *restrict in, const Buffer *restrict out) {
  if (!in || !out) return -1;
  ALL_CHECKS
  return blur(in, out);
}
#undef CHECK

#define CHECK(number, holds) failed |= (u64)!(holds) << (number);
int in_one_word(const Buffer *restrict in, const Buffer *restrict out) {
  u64 failed = 1ull << 63;
  ALL_CHECKS
  switch (__builtin_ctzll(failed)) {
  case 0 ... 11: return complain(1, in->dimensions);
  case 12 ... 23: return complain(2, out->dimensions);
  case 24 ... 30: return -3;
  }
  return blur(in, out);
}

typedef struct { u32 magic; int rank, shape[4]; short *data; } Tensor;
static __attribute__((noinline)) int right_check(const Tensor *t) {
  if (t->magic != 0x54454e53) return 1;
  if (t->rank != 3) return 2;
  for (int d = 0; d < t->rank; d++) if (t->shape[d] < 1 || t->shape[d] > 64) return 3;
  return t->shape[2] % 16 ? 4 : 0;
}
int tied_shapes(const Tensor *restrict a, const Tensor *restrict b) {
  int error = right_check(a);
  if (error || (error = right_check(b))) return error;
  for (int d = 0; d < 3; d++) if (a->shape[d] != b->shape[d]) return 5;
  if (a->shape[0] != 7) return 6;
  int n = a->shape[0] * a->shape[1] * a->shape[2];
  EACH a->data[i] = b->data[i] PICK(>, >=) 1000;
  return 0;
}

typedef struct { u32 magic, version, length, checksum; int value; } Header;
int no_loop(const Header *h) {
  if (h->magic != 0xfeedface) return complain(1, 0);
  if (h->version >> 16 != 0x0203) return complain(2, 0);
  if (h->length < 5000 || h->length > 5010) return complain(3, 0);
  if (h->checksum != (h->magic ^ h->version) + h->length) return complain(4, 0);
  return h->value PICK(>>, /) 1;
}
