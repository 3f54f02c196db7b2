# slime_gpu from hip/runtime.hip, on HIP's NVIDIA platform. That is built on CUDA's runtime.
enable_language(CUDA)
# CMake before 3.25.2 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)

set_source_files_properties(hip/runtime.hip PROPERTIES LANGUAGE CUDA)
add_library(slime_gpu STATIC ${kernel_sources} hip/runtime.hip)
target_include_directories(slime_gpu PRIVATE ${CMAKE_CURRENT_LIST_DIR} hip)
target_compile_definitions(slime_gpu PRIVATE __HIP_PLATFORM_NVIDIA__)
list(REMOVE_ITEM nvcc_flags -std=c++20)
target_compile_options(slime_gpu PRIVATE ${nvcc_flags} -include ${CMAKE_CURRENT_LIST_DIR}/removed_from_cuda.h)
