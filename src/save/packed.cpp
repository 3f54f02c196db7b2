#include "save/packed.h"

#define ZLIB_CONST
#include <lz4.h>
#include <zlib.h>

#include <cerrno>
#include <utility>

#include "io/text/messages.h"
#include "platform/file.h"

namespace slime {
namespace {

[[noreturn]] void failOnSize(std::string_view verb) {
    fail<Damaged>("it {} more than {} MiB", verb, kMostSaveBytes >> 20);
}

// This also refuses a pipe, which would never end.
u64 sizeOfFile(const std::filesystem::path& file) {
    std::error_code error;
    const u64 size = std::filesystem::file_size(file, error);
    if (error) throw Damaged(error.message());
    return size;
}

}  // namespace

std::string bytesIn(const std::filesystem::path& file, u64 offset, size_t count) {
    const u64 size = sizeOfFile(file);
    if (offset >= size || !std::in_range<long>(offset)) return "";
    const InputFile input(openToRead(file), std::fclose);
    if (!input || std::fseek(input.get(), long(offset), SEEK_SET) != 0)
        throw Damaged(std::generic_category().message(errno));
    std::string bytes(std::min<u64>(count, size - offset), '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), input.get()));
    return bytes;
}

std::string bytesIn(const std::filesystem::path& file) {
    if (sizeOfFile(file) > kMostSaveBytes) failOnSize("has");
    return bytesIn(file, 0, kMostSaveBytes);
}

std::string inflated(std::string_view packed) {
    constexpr int kEitherHeader = 32 + MAX_WBITS;
    z_stream stream{};
    if (inflateInit2(&stream, kEitherHeader) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = uInt(packed.size());
    std::string bytes;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (stream.total_out == kMostSaveBytes) failOnSize("unpacks to");
        bytes.resize(std::clamp<size_t>(4 * stream.total_out, 1 << 16, kMostSaveBytes));
        stream.next_out = reinterpret_cast<Bytef*>(&bytes[stream.total_out]);
        stream.avail_out = uInt(bytes.size() - stream.total_out);
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) throw Damaged("it is cut short");
        if (status != Z_OK && status != Z_STREAM_END) throw Damaged("it cannot be unpacked");
    }
    bytes.resize(stream.total_out);
    return bytes;
}

std::string fromLz4Blocks(std::string_view packed) {
    constexpr size_t kHeaderBytes = 21;
    constexpr u8 kStored = 1;
    std::string bytes;
    while (packed.size() >= kHeaderBytes && packed.starts_with("LZ4Block")) {
        const auto sizeAt = [&](size_t at) {
            return size_t{__builtin_bswap32(u32(numberIn(packed.substr(at, 4))))};
        };
        const std::string_view piece = packed.substr(kHeaderBytes, sizeAt(9));
        const size_t start = bytes.size();
        const size_t size = sizeAt(13);
        if (size == 0) return bytes;
        if (start + size > kMostSaveBytes) failOnSize("unpacks to");
        if (u8(packed[8]) >> 4 == kStored) {
            bytes += piece;
        } else {
            bytes.resize(start + size);
            const int made =
                LZ4_decompress_safe(piece.data(), &bytes[start], int(piece.size()), int(size));
            bytes.resize(start + size_t(std::max(made, 0)));
        }
        if (bytes.size() != start + size) break;
        packed.remove_prefix(kHeaderBytes + piece.size());
    }
    throw Damaged("it cannot be unpacked");
}

}  // namespace slime
