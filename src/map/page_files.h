// The files of web/, and Leaflet's. cmake/Shipped.cmake writes the definition.
#pragma once

#include <span>
#include <string_view>

namespace slime::map {

struct PageFile {
    std::string_view name;
    std::string_view text;
};

std::span<const PageFile> pageFiles();

}  // namespace slime::map
