# clang and lld for Hexagon v66 with HVX, and no C library.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR hexagon)
find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
find_program(LLD NAMES ld.lld-22 ld.lld REQUIRED)
set(CMAKE_C_COMPILER_TARGET hexagon-unknown-linux-musl)
set(CMAKE_C_FLAGS_INIT "-mv66 -mhvx -mhvx-length=128b -ffreestanding -fno-pic")
set(CMAKE_C_LINK_EXECUTABLE "\"${LLD}\" -static <OBJECTS> <LINK_LIBRARIES> -o <TARGET>")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
