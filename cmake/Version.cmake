# Writes the source that src/platform/version.h declares. It runs at every build, since a commit changes
# no file that the build depends on.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(version_source ${PROJECT_BINARY_DIR}/version.cpp)
  add_custom_target(version BYPRODUCTS ${version_source} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dversion=${PROJECT_VERSION} -Dsource=${version_source} -P ${CMAKE_CURRENT_LIST_FILE})
  return()
endif()

if(EXISTS ${CMAKE_SOURCE_DIR}/.git)
  execute_process(COMMAND git describe --always --dirty --exclude=* OUTPUT_VARIABLE commit
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if("${commit}" STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "platform/version.h"

const std::string_view slime::kVersion = "@version@";
const std::string_view slime::kCommit = "@commit@";
]])
