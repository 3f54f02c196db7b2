#include "io/read/observation_reader.h"

#include <algorithm>

#include "io/read/json_positions.h"
#include "io/text/messages.h"

namespace slime {
namespace {

enum class ObservationForm : u8 { table, seedInfo, chunkList };

std::optional<std::string_view> nextWithContent(LineReader& file) {
    while (const std::optional<std::string_view> line = file.next()) {
        const std::string_view text = unwrapped(withoutComment(*line));
        if (trimmed(*line).starts_with('{') ||
            (!text.starts_with('#') && text.find_first_not_of(",;") != std::string_view::npos)) {
            return trimmed(*line);
        }
    }
    return std::nullopt;
}

ObservationForm formOf(LineReader& file) {
    std::optional<std::string_view> line = nextWithContent(file);
    if (line && line->starts_with('{') && JsonPositions::startsIn(*line)) {
        std::string text;
        gatherJson(file, *line, text);
        return isSeedInfo(text) ? ObservationForm::seedInfo : ObservationForm::table;
    }
    // The marker alone does not tell, since it is also a likely title of a table.
    if (line && isChunkListMarker(*line)) {
        line = nextWithContent(file);
        if (!line) return ObservationForm::chunkList;
    }
    return line && isChunkListLine(*line) ? ObservationForm::chunkList : ObservationForm::table;
}

}  // namespace

std::string ObservationFile::nameOf(Position chunk) const {
    std::string name = fmt::format("chunk {},{}", chunk.x, chunk.z);
    for (const auto& [file, list] : listings) {
        const auto row = size_t(std::ranges::find(list.positions, chunk) - list.positions.begin());
        if (row >= list.typedBlocks.size()) continue;
        if (!list.typedBlocks[row].empty()) name = "block " + escapeControls(list.typedBlocks[row]);
        return fmt::format("{}:{}: {}", file, list.lines.at(row), name);
    }
    return name;
}

ObservationFile readObservations(const std::string& path, const ReadOptions& options) {
    LineReader file(path);
    return readObservations(file, options);
}

ObservationFile readObservations(LineReader& file, const ReadOptions& options) {
    file.holdStart();
    const ObservationForm form = formOf(file);
    file.rewind();
    if (form == ObservationForm::table) {
        PositionList list;
        readPositions(file, options, list);
        Observations seen;
        for (size_t row = 0; row < list.positions.size(); ++row) {
            (std::ranges::binary_search(list.notSlimeRows, row) ? seen.notSlime : seen.slime)
                .chunks.push_back(list.positions[row]);
        }
        return {.seen = std::move(seen), .listings = {{file.name(), list}}, .notes = list.notes};
    }
    // Both hold chunks, whatever the options say of other input.
    const ReadOptions inChunks{
        .maxPositions = options.maxPositions, .keepsLines = true, .keepsBlocks = true};
    if (form == ObservationForm::chunkList) return readChunkList(file, inChunks);
    return readSeedInfo(file, nextWithContent(file).value_or(""), inChunks);
}

}  // namespace slime
