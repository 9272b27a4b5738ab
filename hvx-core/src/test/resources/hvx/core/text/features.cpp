// C++ that makes clang write exceptions, virtual tables, comdats, guards and long names.
namespace shapes {

struct Failure { int code; };

struct Shape {
  virtual ~Shape() {}
  virtual int area() const = 0;
  virtual int log(const char *format, ...);
};

struct Named {
  virtual const char *name() const { return "nameless"; }
};

template <typename T, int N> struct Grid : Named, virtual Shape {
  T cells[N] = {};
  int area() const override {
    int total = 0;
    for (const T &cell : cells) total += cell;
    if (total < 0) throw Failure{total};
    return total;
  }
};

struct Printer : Named, Shape {
  int area() const override { return 0; }
  int log(const char *format, ...) override;
};
int Printer::log(const char *format, ...) { return *format; }

struct Guard {
  Guard();
  ~Guard();
};

Guard at_start;
inline int instances = 0;

Shape &shared() {
  static Grid<short, 40> grid;
  return grid;
}

int measure(Shape &shape, int (Shape::*how)() const) {
  Guard guard;
  try {
    auto twice = [&](auto n) { return n * (shape.*how)(); };
    return twice(++instances);
  } catch (const Failure &failure) {
    return failure.code;
  } catch (...) {
    throw;
  }
}

int safely(Shape *shape) noexcept {
  Guard *guards = new Guard[3];
  int result = dynamic_cast<Named *>(shape) ? measure(*shape, &Shape::area) : 0;
  delete[] guards;
  return result;
}

} // namespace shapes
