// The files of data/ that the program carries, so that it needs nothing beside it.
// cmake/Shipped.cmake writes the definition.
#pragma once

#include <span>
#include <string_view>

namespace slime {

struct ShippedFile {
    std::string_view name;
    std::string_view purpose;
    std::string_view text;
};

std::span<const ShippedFile> shippedFiles();

}  // namespace slime
