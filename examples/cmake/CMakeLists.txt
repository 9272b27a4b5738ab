# cmake -G Ninja -B build --toolchain hexagon.cmake -DCMAKE_C_COMPILER_LAUNCHER="hvx;cc"
# cmake --build build
# hvx run build/blend
cmake_minimum_required(VERSION 3.21)
project(blend C)

add_library(kernels STATIC average.c)
target_compile_options(kernels PRIVATE -O2)

add_executable(blend main.c)
target_compile_options(blend PRIVATE -O2)
target_link_libraries(blend PRIVATE kernels)
