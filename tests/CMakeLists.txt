file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(pipeline_tests ${test_sources})
target_include_directories(pipeline_tests PRIVATE .)
target_link_libraries(pipeline_tests PRIVATE slime_run slime_cpu slime_gpu Catch2::Catch2)
# The work is in the libraries. Optimising the tests would only lengthen the build.
target_compile_options(pipeline_tests PRIVATE -O0)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(pipeline_tests PRIVATE WITH_CATCH2_V3)
endif()
# The tests look for the program beside themselves.
set_target_properties(pipeline_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(pipeline_tests pipeline_bench)

function(add_suite name backend filter)
  add_test(NAME ${name} COMMAND pipeline_tests ${filter} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TEST_BACKEND=${backend} SKIP_RETURN_CODE 77)
endfunction()

foreach(suite math readers host-only worlds)
  add_suite(${suite} cpu "[${suite}]")
endforeach()
foreach(backend cpu cuda)
  foreach(suite answers filters pipeline benchmark regions solve diamonds kernels crack)
    add_suite(${backend}/${suite} ${backend} "[${suite}]")
  endforeach()
endforeach()
add_suite(cuda/graphs cuda "[graphs]")

# Built only by `cmake --preset fuzz`; see docs/development.md.
if(PIPELINE_BENCH_FUZZ)
  add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE slime_io -fsanitize=fuzzer)
endif()
