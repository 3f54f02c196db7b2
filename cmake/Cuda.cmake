# Enables CUDA if it is wanted and can compile C++20, and chooses the GPUs to build for.
if(NOT PIPELINE_BENCH_CUDA OR PIPELINE_BENCH_HIP)
  return()
endif()

find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES bin)
if(CMAKE_CUDA_COMPILER)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
  string(REGEX MATCH "release ([0-9]+)" nvcc_release "${nvcc_banner}")
endif()
if(NOT nvcc_release OR CMAKE_MATCH_1 LESS 12)
  if(NOT PIPELINE_BENCH_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "PIPELINE_BENCH_CUDA is ON, but no nvcc of CUDA 12 or later was found")
  endif()
  message(STATUS "No nvcc of CUDA 12 or later: building for the CPU only")
  return()
endif()

# Machine code for each generation from the GTX 10 series on that this nvcc knows, and PTX for later ones.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known_gpus)
  foreach(architecture 61 70 75 80 86 89 90 100 120)
    if(known_gpus MATCHES "sm_${architecture}\n")
      list(APPEND CMAKE_CUDA_ARCHITECTURES ${architecture}-real)
      set(newest ${architecture})
    endif()
  endforeach()
  list(APPEND CMAKE_CUDA_ARCHITECTURES ${newest}-virtual)
endif()

enable_language(CUDA)

# CMake before 3.25.2 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
