// The bytes of a save's files, and the ways in which they are packed. All here throws Damaged.
#pragma once

#include <filesystem>

#include "save/nbt.h"

namespace slime {

// Of a file that is read whole, and of anything unpacked.
constexpr size_t kMostSaveBytes = size_t{64} << 20;

// Fewer if the file ends first. It takes no lock, and lets the game write and rename the file.
std::string bytesIn(const std::filesystem::path& file, u64 offset, size_t count);
std::string bytesIn(const std::filesystem::path& file);

// From gzip or zlib.
std::string inflated(std::string_view packed);

// From the pieces that Java's LZ4BlockOutputStream writes.
std::string fromLz4Blocks(std::string_view packed);

}  // namespace slime
