# Builds slime_gpu for AMD GPUs from the kernels in cuda/. It calls hipcc itself, because CMake's own
# HIP language does not find Debian's ROCm.
set(PIPELINE_BENCH_HIP_TARGETS "gfx90a;gfx1030" CACHE STRING "The AMD GPUs to build for")
find_program(HIPCC hipcc HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin REQUIRED)
find_library(HIP_RUNTIME amdhip64 HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES lib REQUIRED)

list(TRANSFORM PIPELINE_BENCH_HIP_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE hip_targets)
# Constants that are hoisted out of loops would use up the scalar registers.
set(hip_flags -x hip -std=c++20 -O3 -mllvm -disable-machine-licm -fPIC -Wall -Wextra
    -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/cuda -I${PROJECT_SOURCE_DIR}/hip)
if(PIPELINE_BENCH_WERROR)
  list(APPEND hip_flags -Werror)
endif()

foreach(source ${kernel_unit} ${PROJECT_SOURCE_DIR}/hip/runtime.hip)
  cmake_path(GET source STEM name)
  set(object ${PROJECT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
    COMMAND ${HIPCC} ${hip_targets} ${hip_flags} -MD -MF ${object}.d -c ${source} -o ${object}
    COMMENT "Building HIP object ${name}.o")
  list(APPEND hip_objects ${object})
endforeach()

add_library(slime_gpu STATIC ${hip_objects})
set_target_properties(slime_gpu PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(slime_gpu PUBLIC ${HIP_RUNTIME})
# An installed tree must still find a ROCm that lives outside the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
