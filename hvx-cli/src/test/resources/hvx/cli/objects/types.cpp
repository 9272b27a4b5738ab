// Types and scopes that a debugger must be told of.
namespace shapes {
template <class T, int count> struct Row {
  static const int size = count;
  T lanes[count];
  T &operator[](int at) { return lanes[at]; }
};
enum class Mask : unsigned long long { all = ~0ull };
struct Base {
  virtual int area(int) = 0;
  unsigned sides : 3;
};
struct Square : virtual Base {
  explicit Square(int);
  int area(int side) override { return side * sides; }
};
Square::Square(int count) { sides = count; }
} // namespace shapes
using namespace shapes;

typedef short Lanes __attribute__((vector_size(128)));
void escape(void *, ...);
static const int limit = 7;
static bool isSeen;

int measure(Base &shape, int Square::*member, Mask mask, Lanes *lanes) {
  asm volatile("// nothing" ::: "memory");
  Row<short, 4> row;
  row[1] = shape.area(limit);
  char grid[row[1]][3];
  escape(grid, &row);
  auto scaled = [&](int by) { return by * row[2]; };
  lanes[0] += lanes[1];
  isSeen |= mask == Mask::all;
  return scaled(isSeen ? 5 : 0);
}
