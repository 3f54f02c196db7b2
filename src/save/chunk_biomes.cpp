#include "save/chunk_biomes.h"

#include <bit>
#include <map>
#include <utility>

namespace slime {
namespace {

using world::Biome;
using world::StoredChunk;

constexpr size_t kCellsInLayer = 16;
constexpr size_t kCellsInSection = 64;

std::string_view statusOf(const Tag& chunk) {
    const std::string_view status = chunk["Status"].word();
    return status.substr(status.find(':') + 1);
}

// Until then, a chunk is filled with plains.
bool isBeforeBiomes(std::string_view status) {
    return status == "empty" || status == "structure_starts" || status == "structure_references";
}

Biome biomeNamed(std::string_view name) {
    if (name == "minecraft:mushroom_fields") return Biome::mushroomFields;
    return name == "minecraft:deep_dark" ? Biome::deepDark : Biome::other;
}

// Indices are packed from the lowest bits of each word up, and none straddles two.
void unpackSection(const Tag& biomes, std::span<Biome> cells) {
    const std::vector<Tag> palette = biomes["palette"].items();
    if (palette.empty()) throw Damaged("a section has no biomes");
    const auto bits = size_t(std::bit_width(palette.size() - 1));
    const size_t perWord = bits == 0 ? kCellsInSection : 64 / bits;
    const std::vector<i64> words = bits == 0 ? std::vector<i64>{0} : biomes["data"].integers();
    if (words.size() != divideRoundingUp(kCellsInSection, perWord))
        throw Damaged("a section's biomes have the wrong length");
    for (size_t cell = 0; cell < kCellsInSection; ++cell) {
        const u64 index = (u64(words[cell / perWord]) >> cell % perWord * bits) % (u64{1} << bits);
        if (index >= palette.size()) throw Damaged("a cell has no biome");
        cells[cell] = biomeNamed(palette[index].word());
    }
}

std::optional<StoredChunk> sinceDeepening(const Tag& chunk) {
    const bool isEarly = isBeforeBiomes(statusOf(chunk));
    if (isEarly && !chunk["below_zero_retrogen"]) return std::nullopt;
    std::map<i32, Tag> sections;
    for (const Tag& section : chunk["sections"].items()) {
        if (!section["biomes"]) continue;
        const std::optional<i64> y = section["Y"].integer();
        if (!y || !std::in_range<i8>(*y)) throw Damaged("a section has no height");
        sections[i32(*y)] = section["biomes"];
    }
    if (sections.empty()) return std::nullopt;
    const i32 lowest = sections.begin()->first;
    StoredChunk stored{
        4 * lowest,
        std::vector<Biome>(size_t(sections.rbegin()->first - lowest + 1) * kCellsInSection),
        isEarly};
    for (const auto& [y, biomes] : sections)
        unpackSection(biomes,
                      std::span(stored.cells).subspan(size_t(y - lowest) * kCellsInSection));
    return stored;
}

// Before 1.18 biomes were numbers: one for each column of blocks, and from 1.15 for each cell.
std::optional<StoredChunk> beforeDeepening(const Tag& level) {
    constexpr size_t kColumns = 256;
    constexpr i64 kMushroomFields = 14;
    constexpr i64 kMushroomShore = 15;
    const std::vector<i64> numbers = level["Biomes"].integers();
    if (numbers.empty() || isBeforeBiomes(statusOf(level)) || statusOf(level) == "biomes")
        return std::nullopt;
    constexpr size_t kMostCells = 256 * kCellsInSection;
    if (numbers.size() % kCellsInLayer != 0 || numbers.size() > kMostCells)
        throw Damaged("its biomes have the wrong length");
    const bool isByColumn = numbers.size() == kColumns;
    StoredChunk stored{0, std::vector<Biome>(isByColumn ? kCellsInLayer : numbers.size()), true};
    for (size_t cell = 0; cell < stored.cells.size(); ++cell) {
        const i64 number = numbers[isByColumn ? 16 * (cell / 4 * 4 + 2) + cell % 4 * 4 + 2 : cell];
        if (number == kMushroomFields || number == kMushroomShore)
            stored.cells[cell] = Biome::mushroomFields;
    }
    return stored;
}

}  // namespace

std::optional<StoredChunk> biomesOfChunk(const Tag& root, Position chunk) {
    const Tag level = root["Level"];
    const Tag& own = level ? level : root;
    if (own["xPos"].integer() != chunk.x || own["zPos"].integer() != chunk.z)
        throw Damaged("it holds another chunk");
    std::optional<StoredChunk> stored = level ? beforeDeepening(level) : sinceDeepening(root);
    // Most are alike throughout, and many are kept.
    if (stored && std::ranges::count(stored->cells, stored->cells[0]) == std::ssize(stored->cells))
        stored->cells = std::vector(kCellsInLayer, stored->cells[0]);
    return stored;
}

}  // namespace slime
