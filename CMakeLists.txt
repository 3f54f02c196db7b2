cmake_minimum_required(VERSION 3.22)
project(pipeline_bench VERSION 0.2.0 LANGUAGES CXX)

set(PIPELINE_BENCH_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO if nvcc is found")
option(PIPELINE_BENCH_HIP "Build the HIP back end, for AMD GPUs, in place of the CUDA one" OFF)
option(PIPELINE_BENCH_TESTS "Build the tests" ON)
option(PIPELINE_BENCH_WERROR "Treat warnings as errors" OFF)
set(PIPELINE_BENCH_SANITIZE "" CACHE STRING "Sanitizers for the host code, such as address,undefined")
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
include(cmake/Shipped.cmake)
include(cmake/Version.cmake)

set(other_system windows)
if(WIN32)
  set(other_system posix)
endif()

# scripts/layers checks which of these folders may include which. A unity build takes one at a time.
function(add_layers name)
  add_library(${name} STATIC)
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(folder ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/src/(app/main|platform/${other_system})\\.cpp$")
    target_sources(${name} PRIVATE ${sources})
    cmake_path(GET folder FILENAME group)
    foreach(source ${sources})
      # Highway's files include themselves, once for each instruction set.
      file(STRINGS ${source} includes_itself REGEX HWY_TARGET_INCLUDE)
      if(NOT includes_itself)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      endif()
    endforeach()
  endforeach()
endfunction()

add_layers(slime_engines validate src/platform src/core src/world src/search src/cpu)
target_include_directories(slime_engines PUBLIC src cuda validate)
target_link_libraries(slime_engines PUBLIC fmt::fmt hwy::hwy Threads::Threads ${CMAKE_DL_LIBS} PRIVATE md)
# The world's climate must have the game's bits, also on a processor that can fuse multiply and add.
target_compile_options(slime_engines PRIVATE -ffp-contract=off)
add_layers(slime_tasks src/io src/save src/run src/tasks)
target_sources(slime_tasks PRIVATE ${shipped_source})
target_link_libraries(slime_tasks PUBLIC slime_engines simdjson::simdjson nlohmann_json::nlohmann_json
                      PRIVATE utf8proc PNG::PNG ZLIB::ZLIB lz4 yaml_cpp)
target_compile_definitions(slime_tasks PRIVATE YAML_CPP_STATIC_DEFINE)
target_include_directories(slime_tasks SYSTEM PRIVATE ${utfcpp_INCLUDE_DIR})
add_layers(slime_app src/api src/map src/measure src/slurm src/app)
target_sources(slime_app PRIVATE ${version_source} ${page_source})
add_dependencies(slime_app version)
target_link_libraries(slime_app PUBLIC slime_tasks slime_gpu PRIVATE CLI11::CLI11 httplib)
# The time goes into the engines, so the rest is optimised only as far as it pays.
if(PIPELINE_BENCH_SANITIZE)
  # The fuzzer's time goes into the readers instead.
  target_compile_options(slime_engines PRIVATE $<IF:$<BOOL:${PIPELINE_BENCH_FUZZ}>,-O0,-O2>)
  target_compile_options(slime_tasks PUBLIC $<IF:$<BOOL:${PIPELINE_BENCH_FUZZ}>,-O1,-O0>)
  set_source_files_properties(src/measure/seed_check.cpp src/tasks/farm/recount.cpp PROPERTIES
    COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(slime_engines PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL)")
else()
  target_compile_options(slime_tasks PRIVATE $<$<CONFIG:Release>:-O2>)
  target_compile_options(slime_app PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
# Parsing a command line takes no time, but optimising the parser takes most of a minute.
set_source_files_properties(src/app/options/grammar.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS cuda/*.cu)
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
elseif(has_cuda)
  include(cuda/nvidia/Nvidia.cmake)
else()
  add_library(slime_gpu STATIC cuda/no_gpu.cpp)
endif()
target_link_libraries(slime_gpu PUBLIC slime_engines)

add_executable(pipeline_bench src/app/main.cpp)
target_link_libraries(pipeline_bench PRIVATE slime_app)
if(WIN32)
  enable_language(RC)
  target_sources(pipeline_bench PRIVATE src/platform/windows.rc)
endif()

if(PIPELINE_BENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Distributions ship these as shared libraries, so an installed tree takes them along.
# The older kind of path also serves the libraries that these need.
set_target_properties(pipeline_bench PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
if(NOT WIN32)
  target_link_options(pipeline_bench PRIVATE LINKER:--disable-new-dtags)
endif()
install(TARGETS pipeline_bench RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib
        PRE_INCLUDE_REGEXES "simdjson" "hwy" "fmt" "png" "^libmd" "yaml-cpp" "lz4" "httplib" "brotli"
        "^libssl" "^libcrypto" PRE_EXCLUDE_REGEXES ".*")
install(DIRECTORY data docs DESTINATION share/pipeline_bench)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION share/pipeline_bench)

# The program makes these from the definitions of its options.
function(install_printed path)
  install(CODE "
    set(path \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/${path}\")
    get_filename_component(folder \"\${path}\" DIRECTORY)
    file(MAKE_DIRECTORY \"\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:pipeline_bench>\" ${ARGN} OUTPUT_FILE \"\${path}\"
                    COMMAND_ERROR_IS_FATAL ANY)")
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  install_printed(man/man1/pipeline_bench.1 manual)
  install_printed(bash-completion/completions/pipeline_bench "completion bash")
  install_printed(zsh/site-functions/_pipeline_bench "completion zsh")
  install_printed(fish/vendor_completions.d/pipeline_bench.fish "completion fish")
endif()
