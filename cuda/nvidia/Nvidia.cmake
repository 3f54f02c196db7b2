# Builds slime_gpu for NVIDIA GPUs. nvcc compiles the kernel files to device code, which is built into
# the program, and the host's compiler then compiles the same files for their launches.
foreach(architecture ${CMAKE_CUDA_ARCHITECTURES})
  if(NOT architecture MATCHES "^(([0-9]+)[af]?)(-real|-virtual)?$")
    message(FATAL_ERROR "CMAKE_CUDA_ARCHITECTURES has ${architecture}, which is not like 90 or 90-real")
  endif()
  list(APPEND architecture_numbers ${CMAKE_MATCH_2})
  if(NOT "${CMAKE_MATCH_3}" STREQUAL "-virtual")
    list(APPEND gpu_targets -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
  endif()
  if(NOT "${CMAKE_MATCH_3}" STREQUAL "-real")
    list(APPEND gpu_targets -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
  endif()
endforeach()
list(REMOVE_DUPLICATES architecture_numbers)
list(SORT architecture_numbers COMPARE NATURAL)
list(JOIN architecture_numbers ", " architecture_numbers)

set(fatbin ${PROJECT_BINARY_DIR}/kernels.fatbin)
add_custom_command(OUTPUT ${fatbin} DEPENDS ${kernel_unit} DEPFILE ${fatbin}.d VERBATIM
  COMMAND ${nvcc} ${nvcc_flags} ${gpu_targets} --threads 0 -I${PROJECT_SOURCE_DIR}/src
          -I${PROJECT_SOURCE_DIR}/cuda -I${CMAKE_CURRENT_LIST_DIR}
          -MD -MF ${fatbin}.d -fatbin ${kernel_unit} -o ${fatbin}
  COMMENT "Building the kernels for the GPUs ${architecture_numbers}")
set(device_code ${PROJECT_BINARY_DIR}/device_code.cpp)
configure_file(${CMAKE_CURRENT_LIST_DIR}/device_code.cpp.in ${device_code} @ONLY)
set_source_files_properties(${device_code} PROPERTIES OBJECT_DEPENDS ${fatbin})

file(GLOB driver_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(slime_gpu STATIC ${kernel_sources} ${driver_sources} ${device_code})
set_target_properties(slime_gpu PROPERTIES UNITY_BUILD OFF)
target_include_directories(slime_gpu PRIVATE ${CMAKE_CURRENT_LIST_DIR})
set_source_files_properties(${driver_sources} PROPERTIES COMPILE_OPTIONS "-isystem${cuda_headers}")
# Only an optimiser leaves the kernels' bodies out.
set_source_files_properties(${kernel_sources} PROPERTIES
  LANGUAGE CXX COMPILE_OPTIONS "-O2;-Wno-unknown-pragmas;-Wno-conversion")
