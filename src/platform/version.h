// Which build this is. cmake/Version.cmake writes the source that defines these.
#pragma once

#include <string_view>

namespace slime {

extern const std::string_view kVersion;
// Its short hash, with "-dirty" if files were changed since, or "unknown" outside a clone.
extern const std::string_view kCommit;

}  // namespace slime
