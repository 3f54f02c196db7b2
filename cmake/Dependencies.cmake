# Each library comes from the system if it is there and new enough, and otherwise from a pinned
# release. -DCMAKE_DISABLE_FIND_PACKAGE_<name>=ON forces the pinned one.
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
include(FetchContent)
find_package(Threads REQUIRED)

function(fetch name repository tag sha256)
  message(STATUS "No suitable ${name} is installed: fetching ${tag}")
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  foreach(option BUILD_SHARED_LIBS BUILD_TESTING FMT_INSTALL HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES
                 HWY_ENABLE_INSTALL HWY_ENABLE_TESTS)
    set(${option} OFF)
  endforeach()
  # Populate only: added below with EXCLUDE_FROM_ALL, so that its install rules stay out of ours.
  FetchContent_Declare(${name}
    URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
    URL_HASH SHA256=${sha256}
    SOURCE_SUBDIR no-such-directory)
  FetchContent_MakeAvailable(${name})
  string(TOLOWER ${name} lower)
  add_subdirectory(${${lower}_SOURCE_DIR} ${${lower}_BINARY_DIR} EXCLUDE_FROM_ALL)
endfunction()

# Keeps our warnings out of a fetched library's headers.
function(treat_as_system target)
  get_target_property(directories ${target} INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(${target} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${directories}")
endfunction()

find_package(CLI11 2.1 CONFIG QUIET)
if(NOT CLI11_FOUND)
  fetch(CLI11 CLIUtils/CLI11 v2.1.2
        26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
  treat_as_system(CLI11)
endif()

find_package(fmt 9 CONFIG QUIET)
if(NOT fmt_FOUND)
  fetch(fmt fmtlib/fmt 9.1.0 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
  treat_as_system(fmt)
endif()

find_package(hwy 1.0.3 CONFIG QUIET)
if(NOT hwy_FOUND)
  fetch(hwy google/highway 1.0.3 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
  treat_as_system(hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()

# simdjson's package accepts no version but its own, so first see which are installed.
find_package(simdjson 0.0 CONFIG QUIET)
list(FILTER simdjson_CONSIDERED_VERSIONS EXCLUDE REGEX "^[012]\\.")
if(simdjson_CONSIDERED_VERSIONS)
  list(GET simdjson_CONSIDERED_VERSIONS 0 installed_simdjson)
  find_package(simdjson ${installed_simdjson} CONFIG REQUIRED)
else()
  fetch(simdjson simdjson/simdjson v3.0.1
        156b1bc5eb0561b2bd166b46d191fd3d95a3e709cc63761477d3b7aec2b6e9ed)
  treat_as_system(simdjson)
endif()

# Debian's utf8proc has no CMake package. Its archive leaves the program one library less to carry.
find_path(utf8proc_INCLUDE_DIR utf8proc.h)
find_library(utf8proc_LIBRARY libutf8proc.a)
if(utf8proc_INCLUDE_DIR AND utf8proc_LIBRARY AND NOT CMAKE_DISABLE_FIND_PACKAGE_utf8proc)
  add_library(utf8proc STATIC IMPORTED)
  set_target_properties(utf8proc PROPERTIES IMPORTED_LOCATION ${utf8proc_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${utf8proc_INCLUDE_DIR} INTERFACE_COMPILE_DEFINITIONS UTF8PROC_STATIC)
else()
  enable_language(C)
  fetch(utf8proc JuliaStrings/utf8proc v2.8.0
        a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
  treat_as_system(utf8proc)
endif()

# These have no pinned release, since every distribution has them.
find_package(PNG 1.6.20 REQUIRED)
find_package(nlohmann_json 3.9 CONFIG REQUIRED)
find_path(utfcpp_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)

# An archive, where there is one, leaves the program one library less to carry.
function(find_plain_library target header name)
  find_path(${target}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${target}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${target}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${target}_INCLUDE_DIR})
endfunction()
find_plain_library(md sha2.h md)
find_plain_library(lz4 lz4.h lz4)
find_plain_library(yaml_cpp yaml-cpp/yaml.h yaml-cpp)

# cpp-httplib is one header, but Debian compiles it into a library, with options of its own.
add_library(httplib INTERFACE)
find_library(httplib_LIBRARY cpp-httplib)
if(httplib_LIBRARY)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(httplib INTERFACE PkgConfig::httplib)
else()
  find_path(httplib_INCLUDE_DIR httplib.h REQUIRED)
  target_include_directories(httplib SYSTEM INTERFACE ${httplib_INCLUDE_DIR})
  target_link_libraries(httplib INTERFACE $<$<BOOL:${WIN32}>:ws2_32>)
endif()
find_path(LEAFLET_DIR leaflet.min.js PATHS /usr/share/javascript/leaflet NO_CMAKE_FIND_ROOT_PATH REQUIRED)

if(PIPELINE_BENCH_TESTS)
  find_package(Catch2 CONFIG QUIET)
  if(NOT Catch2_FOUND)
    fetch(Catch2 catchorg/Catch2 v2.13.10
          d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
    treat_as_system(Catch2)
  endif()
endif()
