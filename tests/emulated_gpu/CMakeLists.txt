# The GPU back end, unchanged, on a third vendor: an emulator with 64 lanes that runs on the host.
set_source_files_properties(${kernel_sources} PROPERTIES LANGUAGE CXX)
add_library(emulated_gpu STATIC ${kernel_sources} runtime.cpp scheduler.cpp)
set_target_properties(emulated_gpu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(emulated_gpu PUBLIC . ../../cuda)
# The checked longjmp refuses to change stacks.
target_compile_options(emulated_gpu PRIVATE -O2 -U_FORTIFY_SOURCE -Wno-unknown-pragmas -Wno-conversion)
target_link_libraries(emulated_gpu PUBLIC slime_engines)

add_executable(wave64_tests wave64_test.cpp tiled_scan_test.cpp)
target_link_libraries(wave64_tests PRIVATE test_support emulated_gpu slime_app)
add_test(NAME wave64 COMMAND wave64_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(wave64 PROPERTIES ENVIRONMENT TEST_BACKEND=emulated TIMEOUT ${test_seconds})
