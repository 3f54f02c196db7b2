# Finds nvcc, if CUDA is wanted, and chooses the GPUs to build for. `has_cuda` says whether it did.
# CMake's own CUDA language is not enabled: it would link the runtime, and cannot build for mingw.
if(NOT PIPELINE_BENCH_CUDA OR PIPELINE_BENCH_HIP)
  return()
endif()

# The names that CMake's CUDA language would take, and their counterparts in the environment.
macro(default_from_environment variable name)
  if(NOT ${variable} AND NOT "$ENV{${name}}" STREQUAL "")
    set(${variable} "$ENV{${name}}" CACHE STRING "" FORCE)
  endif()
endmacro()
default_from_environment(CMAKE_CUDA_COMPILER CUDACXX)
default_from_environment(CMAKE_CUDA_HOST_COMPILER CUDAHOSTCXX)
default_from_environment(CMAKE_CUDA_ARCHITECTURES CUDAARCHS)
default_from_environment(CMAKE_CUDA_FLAGS CUDAFLAGS)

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
set(has_cuda ON)

set(nvcc ${CMAKE_CUDA_COMPILER})
if(CMAKE_CUDA_HOST_COMPILER)
  list(APPEND nvcc -ccbin ${CMAKE_CUDA_HOST_COMPILER})
endif()

# nvcc's plan for a compilation says where its headers are, and what `native` stands for.
execute_process(COMMAND ${nvcc} --dryrun -arch=native -fatbin none.cu ERROR_VARIABLE nvcc_plan)
string(REGEX MATCH "INCLUDES=\"-I([^\"]+)\"" nvcc_includes "${nvcc_plan}")
find_path(cuda_headers cuda.h HINTS "${CMAKE_MATCH_1}" NO_CACHE NO_CMAKE_FIND_ROOT_PATH REQUIRED)

if(CMAKE_CUDA_ARCHITECTURES STREQUAL "native")
  string(REGEX MATCHALL "-arch=sm_[0-9]+" native_gpus "${nvcc_plan}")
  string(REPLACE "-arch=sm_" "" CMAKE_CUDA_ARCHITECTURES "${native_gpus}")
endif()
# Machine code for each generation from the GTX 10 series on that this nvcc knows, and PTX for later ones.
if(NOT CMAKE_CUDA_ARCHITECTURES OR CMAKE_CUDA_ARCHITECTURES MATCHES "^all")
  set(CMAKE_CUDA_ARCHITECTURES "")
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known_gpus)
  foreach(architecture 61 70 75 80 86 89 90 100 120)
    if(known_gpus MATCHES "sm_${architecture}\n")
      list(APPEND CMAKE_CUDA_ARCHITECTURES ${architecture}-real)
      set(newest ${architecture})
    endif()
  endforeach()
  list(APPEND CMAKE_CUDA_ARCHITECTURES ${newest}-virtual)
endif()

# Kernels index std::array, whose operators are constexpr host functions.
separate_arguments(nvcc_flags UNIX_COMMAND
  "-std=c++20 -DNDEBUG --expt-relaxed-constexpr -Wno-deprecated-gpu-targets ${CMAKE_CUDA_FLAGS}")
if(PIPELINE_BENCH_WERROR)
  list(APPEND nvcc_flags -Werror=all-warnings)
endif()
