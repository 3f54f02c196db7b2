cmake_minimum_required(VERSION 3.22)
project(pipeline_bench VERSION 0.1.0 LANGUAGES CXX)

set(PIPELINE_BENCH_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO if nvcc is found")
option(PIPELINE_BENCH_HIP "Build the HIP back end, for AMD GPUs, in place of the CUDA one" OFF)
option(PIPELINE_BENCH_TESTS "Build the tests" ON)
option(PIPELINE_BENCH_WERROR "Treat warnings as errors" OFF)
option(PIPELINE_BENCH_SANITIZE "Build the host code with ASan and UBSan" OFF)
option(PIPELINE_BENCH_FUZZ "Build the libFuzzer target (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

include(cmake/Dependencies.cmake)
include(cmake/Cuda.cmake)
include(cmake/CompilerFlags.cmake)

# A library may use only those that it links, and none links back.
function(add_layer name directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_layer(slime_reference validate)
target_include_directories(slime_reference PUBLIC validate)
add_layer(slime_search src/search Threads::Threads)
target_include_directories(slime_search PUBLIC src)
add_layer(slime_cpu src/cpu slime_search hwy::hwy fmt::fmt)
# Highway's files include themselves, once for each instruction set.
set_source_files_properties(src/cpu/column_scan.cpp src/cpu/pruned_search.cpp src/cpu/sieve_roots.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(slime_io src/io slime_search fmt::fmt simdjson::simdjson)
add_layer(slime_slurm src/slurm slime_io)
add_layer(slime_run src/run slime_io slime_reference)

file(GLOB kernel_sources CONFIGURE_DEPENDS cuda/*.cu)
# A GPU compiler reads its headers again for each target, so it is quickest with all kernels in one unit.
set(kernel_unit ${PROJECT_BINARY_DIR}/kernels.cu)
list(TRANSFORM kernel_sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
string(JOIN "" includes ${includes})
file(CONFIGURE OUTPUT ${kernel_unit} CONTENT "${includes}" @ONLY)
if(CMAKE_UNITY_BUILD)
  set(kernel_sources ${kernel_unit})
endif()

if(PIPELINE_BENCH_HIP)
  include(hip/Hip.cmake)
elseif(PIPELINE_BENCH_HIP_ON_NVIDIA)
  include(tests/hip_on_nvidia/Target.cmake)
elseif(CMAKE_CUDA_COMPILER_LOADED)
  add_library(slime_gpu STATIC ${kernel_sources} cuda/nvidia/runtime.cu cuda/nvidia/primitives.cu)
  target_include_directories(slime_gpu PRIVATE cuda/nvidia)
else()
  add_library(slime_gpu STATIC cuda/no_gpu.cpp)
endif()
target_include_directories(slime_gpu PUBLIC cuda)
target_link_libraries(slime_gpu PUBLIC slime_search ${CMAKE_DL_LIBS})

file(GLOB app_sources CONFIGURE_DEPENDS src/app/*.cpp)
add_executable(pipeline_bench ${app_sources})
target_link_libraries(pipeline_bench PRIVATE slime_run slime_slurm slime_cpu slime_gpu CLI11::CLI11)
# Parsing a command line takes no time, but optimising the parser takes most of a minute.
set_source_files_properties(src/app/grammar.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(slime_run PUBLIC PIPELINE_BENCH_VERSION="${PROJECT_VERSION}")

if(PIPELINE_BENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Distributions ship these as shared libraries, so an installed tree takes them along.
set_target_properties(pipeline_bench PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS pipeline_bench RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib
        PRE_INCLUDE_REGEXES "simdjson" "hwy" "fmt" PRE_EXCLUDE_REGEXES ".*")
install(DIRECTORY data docs DESTINATION share/pipeline_bench)
install(FILES README.md DESTINATION share/pipeline_bench)
