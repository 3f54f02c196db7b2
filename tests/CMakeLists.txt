file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_support PUBLIC . ../cuda)
target_link_libraries(test_support PUBLIC slime_tasks Catch2::Catch2 ZLIB::ZLIB)
# The work is in the libraries. Optimising the tests would only lengthen the build.
target_compile_options(test_support PUBLIC -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(test_support PUBLIC WITH_CATCH2_V3)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER test_sources EXCLUDE REGEX "/emulated_gpu/[^/]*$")
add_executable(pipeline_tests ${test_sources})
target_link_libraries(pipeline_tests PRIVATE test_support slime_app PNG::PNG lz4)
# The tests look for the program beside themselves.
set_target_properties(pipeline_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(pipeline_tests pipeline_bench)

function(add_suite name backend filter)
  add_test(NAME ${name} COMMAND pipeline_tests ${filter} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TEST_BACKEND=${backend} SKIP_RETURN_CODE 77)
endfunction()

set(gpu cuda)
if(PIPELINE_BENCH_HIP OR PIPELINE_BENCH_HIP_ON_NVIDIA)
  set(gpu hip)
endif()
# Every file is a suite, so no tag can keep a test from running. A file that uses a device runs on a
# GPU too. [host] keeps a test off the GPU, and [gpu] off the CPU. [slow] ones run in suites of their own.
foreach(source ${test_sources})
  cmake_path(GET source STEM file)
  string(REGEX REPLACE "_test$" "" suite ${file})
  add_suite(cpu/${suite} cpu "[#${file}]~[gpu]~[slow]")
  file(STRINGS ${source} uses_device REGEX "support/devices.h")
  if(uses_device)
    add_suite(${gpu}/${suite} ${gpu} "[#${file}]~[host]~[slow]")
  endif()
endforeach()
add_suite(cpu/slow cpu "[slow]~[gpu]")
add_suite(${gpu}/slow ${gpu} "[slow]~[host]")

add_test(NAME scripts/find_cuda COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/find_cuda)

# scripts/test installs what these need.
foreach(suite server browser)
  add_test(NAME page/${suite} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/page/run ${suite})
  set_tests_properties(page/${suite} PROPERTIES
    ENVIRONMENT PIPELINE_BENCH=$<TARGET_FILE:pipeline_bench> SKIP_RETURN_CODE 77)
endforeach()

if(fatbin)
  add_library(fake_driver MODULE nvidia/fake_driver.cpp)
  target_include_directories(fake_driver SYSTEM PRIVATE ${cuda_headers})
  add_dependencies(pipeline_tests fake_driver)
  add_test(NAME cuda/unusable_gpus COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/nvidia/unusable_gpus
           $<TARGET_FILE:fake_driver> ${CMAKE_CURRENT_BINARY_DIR}/libcuda.so.1 $<TARGET_FILE:pipeline_bench>)
  set_tests_properties(cuda/unusable_gpus PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR})
endif()

foreach(target ${PIPELINE_BENCH_HIP_TARGETS})
  add_test(NAME spills/${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/amd_spills
           ${HIPCC} ${PROJECT_BINARY_DIR}/kernels.o ${target})
endforeach()

# A test that hangs must fail. The limit is far above what any needs on a busy machine.
set(test_seconds 1200)
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT ${test_seconds})

# ASan does not follow the emulator from stack to stack.
if(NOT PIPELINE_BENCH_SANITIZE)
  add_subdirectory(emulated_gpu)
  add_dependencies(pipeline_tests wave64_tests)
endif()

# The driver alone under TSan, which is quick to build. The preset `threads` takes the whole program.
set(driver_sources run/driver.cpp run/progress.cpp core/thread_pool.cpp)
list(TRANSFORM driver_sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
if(TARGET Catch2::Catch2WithMain)
  add_executable(driver_tests EXCLUDE_FROM_ALL run/driver_test.cpp ${driver_sources})
  target_include_directories(driver_tests PRIVATE . ../src)
  target_compile_definitions(driver_tests PRIVATE $<TARGET_PROPERTY:test_support,COMPILE_DEFINITIONS>)
  target_compile_options(driver_tests PRIVATE -O0 -g1 -fsanitize=thread)
  target_link_libraries(driver_tests PRIVATE Catch2::Catch2WithMain fmt::fmt -fsanitize=thread)
endif()

# Built only by `cmake --preset fuzz`; see docs/internals/development.md.
if(PIPELINE_BENCH_FUZZ)
  add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE slime_tasks -fsanitize=fuzzer)
endif()
