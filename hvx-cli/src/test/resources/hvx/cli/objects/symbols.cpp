// The comdats of C++: inline functions and their tables, templates, guards, constructors and virtual tables.
int tick() noexcept;

template <class T> struct Holder { static int values[4]; };
template <class T> int Holder<T>::values[4] = {tick()};
__attribute__((used, section("registry"))) inline int entry[4] = {1, 2, 3, 4};
inline thread_local int per_thread[4];

__attribute__((noinline)) inline int choose(int which) noexcept {
  static int first[4] = {tick()};
  switch (which) {
  case 0: return tick() + first[0];
  case 1: return tick() * 3;
  case 2: return tick() << 2;
  case 3: return tick() - 7;
  case 4: return tick() ^ 9;
  case 5: return tick() | 5;
  }
  return 0;
}

template <class T> struct Shape {
  Shape() noexcept { tick(); }
  virtual ~Shape() { tick(); }
  virtual T area() noexcept { return 1; }
};
template struct Shape<int>;

int *use(int which) noexcept { return Holder<int>::values + choose(which) + per_thread[0]++; }
