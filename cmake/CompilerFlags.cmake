# Warnings and sanitizers for our own targets. Included after the dependencies, which get none.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wconversion;-Wno-sign-conversion>")

# From version 13 on, g++ sees faults in fmt 9's headers that are not there.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-array-bounds;-Wno-stringop-overflow>")
endif()

# g++ does not align Windows's stack for AVX (its bug 54412). The stack gets the size that Linux gives it,
# and bit-fields get the layout that they have in the kernels.
if(MINGW)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    message(FATAL_ERROR "Windows needs g++ 13 or later: earlier ones do not read a path as UTF-8")
  endif()
  add_compile_options(-Wa,-muse-unaligned-vector-move -mno-ms-bitfields)
  add_link_options(-Wl,--stack,8388608)
endif()

if(PIPELINE_BENCH_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>")
endif()

if(PIPELINE_BENCH_SANITIZE)
  set(sanitizers -fsanitize=${PIPELINE_BENCH_SANITIZE} -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-D_GLIBCXX_ASSERTIONS>")
  add_link_options(${sanitizers})
endif()
