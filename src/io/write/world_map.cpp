#include "io/write/world_map.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/text/messages.h"
#include "io/write/added_columns.h"

namespace slime {
namespace {

i64 middleBlock(i32 firstChunk, u32 chunks) {
    return (2 * i64{firstChunk} + chunks) * kBlocksPerChunk / 2;
}

size_t widestBlock(i64 firstChunk, i64 lastChunk) {
    return std::max(fmt::formatted_size("{}", firstChunk * kBlocksPerChunk),
                    fmt::formatted_size("{}", lastChunk * kBlocksPerChunk));
}

// A chunk takes two characters, to look square. Each label starts above its column.
std::string columnLabels(const WorldMap& map, i64 unit) {
    const auto step = u32(map.widestX() / 2 + 1);
    std::string labels;
    for (u32 column = 0; column < map.width; column += step) {
        labels.resize(2 * size_t{column}, ' ');
        labels += std::to_string(map.chunkX(column) * unit);
    }
    return labels;
}

bool isMostlyLost(const WorldMap& map, u32 column, u32 row) {
    const u32 side = map.biomeSamples;
    u32 lost = 0;
    for (u32 i = 0; i < side * side; ++i)
        lost += u32{map.biomeAt(column * side + i % side, row * side + i / side) !=
                    world::Biome::other};
    return 2 * lost > side * side;
}

std::string_view chunkOnTerminal(const WorldMap& map, u32 column, u32 row, bool inColour) {
    const bool isSlime = map.rows[row][column] == '#';
    if (isMostlyLost(map, column, row)) {
        if (!isSlime) return inColour ? "\033[35m~ \033[0m" : "~ ";
        return inColour ? "\033[37;45mx \033[0m" : "x ";
    }
    if (!isSlime) return map.isMarked(column, row) ? "o " : ". ";
    if (map.isMarked(column, row)) return inColour ? "\033[30;43m@ \033[0m" : "@ ";
    return inColour ? "\033[30;42m# \033[0m" : "# ";
}

}  // namespace

std::string WorldMap::lostBiomes() const {
    const bool hasDark = std::ranges::count(biomes, world::Biome::deepDark) != 0;
    const bool hasMushrooms = std::ranges::count(biomes, world::Biome::mushroomFields) != 0;
    return fmt::format("{}{}{} at y = {}", hasDark ? "the deep dark" : "",
                       hasDark && hasMushrooms ? " and " : "",
                       hasMushrooms ? "mushroom fields" : "", biomeY);
}

void WorldMap::mark(u32 column, u32 row) {
    marked.resize(size_t{width} * height());
    if (column < width && row < height()) marked[row * width + column] = true;
}

bool WorldMap::isMarked(u32 column, u32 row) const {
    return !marked.empty() && column < width && row < height() && marked[row * width + column];
}

std::vector<ChunkEdge> WorldMap::outline() const {
    std::vector<ChunkEdge> edges;
    for (u32 row = 0; row <= height(); ++row) {
        for (u32 column = 0; column <= width; ++column) {
            if (isMarked(column, row) != isMarked(column, row - 1))
                edges.push_back({column, row, true});
            if (isMarked(column, row) != isMarked(column - 1, row))
                edges.push_back({column, row, false});
        }
    }
    return edges;
}

std::pair<double, double> WorldMap::blocksFromCorner(Block block) const {
    return {double(block.x - corner.x * kBlocksPerChunk) + 0.5,
            double(block.z - corner.z * kBlocksPerChunk) + 0.5};
}

std::string WorldMap::title() const {
    return rule.isBedrock() ? "Bedrock edition" : fmt::format("Seed {}", seed.number);
}

std::vector<std::string> WorldMap::caption() const {
    u64 slime = 0;
    for (const std::string& row : rows) slime += u64(std::ranges::count(row, '#'));
    std::vector<std::string> lines = {
        fmt::format("{}{}{}", title(), seed.text ? " (" + quote(*seed.text) + ")" : "",
                    remarkOn(rule)),
        fmt::format("Chunks {},{} to {},{}: {} of {} slime", corner.x, corner.z, chunkX(width - 1),
                    chunkZ(height() - 1), withCommas(slime), withCommas(u64{width} * height())),
        fmt::format("Blocks {},{} to {},{}", chunkX(0) * kBlocksPerChunk,
                    chunkZ(0) * kBlocksPerChunk, chunkX(width) * kBlocksPerChunk - 1,
                    chunkZ(height()) * kBlocksPerChunk - 1),
        fmt::format("North is up, and the middle is block {},{}", middleBlock(corner.x, width),
                    middleBlock(corner.z, height())),
    };
    lines.insert(lines.end(), subject.begin(), subject.end());
    return lines;
}

std::string WorldMap::link() const {
    return chunkbaseLink(seed.number,
                         {middleBlock(corner.x, width), middleBlock(corner.z, height())},
                         rule.edition());
}

size_t WorldMap::widestX() const { return widestBlock(chunkX(0), chunkX(width - 1)); }
size_t WorldMap::widestZ() const { return widestBlock(chunkZ(0), chunkZ(height() - 1)); }

std::string plainRows(const WorldMap& map) {
    return fmt::format("{}\n", fmt::join(map.rows, "\n"));
}

void writeSlimeChunks(const WorldMap& map, bool withBlocks, Output& output) {
    AddedColumns added({{{"x", ColumnType::chunk}, {"z", ColumnType::chunk}}},
                       Additions::of(withBlocks, map.rule));
    const std::unique_ptr<ResultSink> rows = makeWriter(Format::csv, added.heading(), output);
    rows->beginRows(0);
    for (u32 column = 0; column < map.width; ++column)
        for (u32 row = 0; row < map.height(); ++row)
            if (map.rows[row][column] == '#')
                rows->row(
                    added.completed(std::array<Value, 2>{map.chunkX(column), map.chunkZ(row)}));
    rows->endRows(true);
}

std::string terminalDrawing(const WorldMap& map, bool inColour) {
    const size_t margin = std::max(map.widestZ(), std::string_view("block z").size());
    std::string text = fmt::format("{}\n\n", fmt::join(map.caption(), "\n"));
    text +=
        fmt::format("{:>{}}  {}\n", "block x", 2 * margin + 1, columnLabels(map, kBlocksPerChunk));
    text += fmt::format("{:>{}}  {}\n", "chunk x", 2 * margin + 1, columnLabels(map, 1));
    text += fmt::format("{0:>{2}} {1:>{2}}\n", "block z", "chunk z", margin);
    for (u32 row = 0; row < map.height(); ++row) {
        text += fmt::format("{0:>{2}} {1:>{2}}  ", map.chunkZ(row) * kBlocksPerChunk,
                            map.chunkZ(row), margin);
        for (u32 column = 0; column < map.width; ++column)
            text += chunkOnTerminal(map, column, row, inColour);
        text += '\n';
    }
    if (!map.biomes.empty())
        text += fmt::format("\nNo slimes spawn in {}, marked ~, or x for a slime chunk.\n",
                            map.lostBiomes());
    return text + '\n' + map.link() + '\n';
}

}  // namespace slime
