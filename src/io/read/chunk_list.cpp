// The chunk list of pruby's slime-seed: "slime chunks", perhaps "require N", and "cx+12 cz-14".
#include "io/read/observation_reader.h"

#include <fmt/format.h>

#include <cctype>

#include "io/read/position_rows.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr std::string_view kRequire = "require";

// The format skips commas, a spreadsheet pads with them or with semicolons, and players add labels.
std::string contentOf(std::string_view line) {
    std::string text;
    for (const char byte : line.substr(0, line.find('#')))
        if (!contains(",;\":=", {&byte, 1})) text += char(std::tolower(u8(byte)));
    return std::string(trimmed(text));
}

void readEntry(std::string_view text, PositionRows& rows) {
    const size_t z = text.find("cz");
    if (!text.starts_with("cx") || z == std::string_view::npos)
        throw BadText(quote(text) + " is no entry such as cx+12 cz-14");
    rows.add(text.substr(2, z - 2), text.substr(z + 2));
}

}  // namespace

bool isChunkListMarker(std::string_view line) {
    return plainName(contentOf(line)) == "slimechunks";
}

bool isChunkListLine(std::string_view line) {
    const std::string text = contentOf(line);
    return (text.starts_with("cx") || text.starts_with(kRequire)) &&
           text.find_first_of("0123456789") != std::string::npos;
}

ObservationFile readChunkList(LineReader& file, const ReadOptions& options) {
    PositionList list;
    PositionRows rows(file, options, list);
    std::optional<i64> required;
    u64 requiredOnLine = 0;
    while (const std::optional<std::string_view> line = file.next()) {
        const std::string text = contentOf(*line);
        if (text.empty() || isChunkListMarker(text)) continue;
        try {
            if (!text.starts_with(kRequire)) {
                rows.moveTo(file.lineNumber());
                readEntry(text, rows);
                continue;
            }
            if (required) throw BadText("a second `require`");
            required = parseInteger(std::string_view(text).substr(kRequire.size()));
            requiredOnLine = file.lineNumber();
        } catch (const BadText& error) {
            file.fail(file.lineNumber(), error.what());
        }
    }
    const auto entries = i64(rows.count());
    const i64 right = required.value_or(entries);
    const i64 fewest = std::max<i64>(entries - kMaxObservationErrors, 0);
    if (right < fewest || right > entries) {
        file.fail(requiredOnLine,
                  fmt::format("with {}, `require` must be from {} to {}",
                              counted(rows.count(), "entry", "entries"), fewest, entries));
    }
    return {.seen = {{list.positions, u32(entries - right)}, {}},
            .listings = {{file.name(), list}}};
}

}  // namespace slime
