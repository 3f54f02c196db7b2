# slime_gpu from hip/runtime.hip, on HIP's NVIDIA platform.
set_source_files_properties(hip/runtime.hip PROPERTIES LANGUAGE CUDA)
add_library(slime_gpu STATIC ${kernel_sources} hip/runtime.hip)
target_include_directories(slime_gpu PRIVATE ${CMAKE_CURRENT_LIST_DIR} hip)
target_compile_definitions(slime_gpu PRIVATE __HIP_PLATFORM_NVIDIA__)
target_compile_options(slime_gpu PRIVATE -include ${CMAKE_CURRENT_LIST_DIR}/removed_from_cuda.h)
