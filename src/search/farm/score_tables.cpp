#include "search/farm/score_tables.h"

#include <cmath>
#include <map>

namespace slime {
namespace {

constexpr u32 kChunkBlocks = kChunkSide * kChunkSide;

// By column and then row, each with the most that it adds to a score.
using Weights = std::map<std::pair<u32, u32>, u32>;

// The blocks of one row, from `first` to 15 further east, that lie within a squared distance of
// block 0.
i32 blocksWithin(i32 squared, i32 first) {
    if (squared < 0) return 0;
    const auto reach = i32(std::sqrt(squared));
    return std::max(0, std::min(reach, first + i32(kChunkSide) - 1) - std::max(-reach, first) + 1);
}

// The squared level distances between which a floor's blocks spawn.
struct FloorRing {
    i32 inner;
    i32 outer;
};

// For the chunk whose north-west block lies so far from the player's.
u32 spawningBlocks(i32 west, i32 north, std::span<const FloorRing> floors) {
    i32 blocks = 0;
    for (const auto [inner, outer] : floors)
        for (i32 z = north; z < north + i32(kChunkSide); ++z)
            blocks += blocksWithin(outer - z * z, west) - blocksWithin(inner - z * z, west);
    return u32(blocks);
}

// By the frame's chunk, and then by the block to stand on.
std::vector<u32> exactOverlaps(Cell anchor, const Score& score) {
    std::vector<FloorRing> floors;
    for (const i32 height : score.spawning.heightsFor(score.height))
        floors.push_back({Spawning::innerSquaredAt(height), score.spawning.outerSquaredAt(height)});
    std::vector<u32> overlaps;
    for (i32 chunk = 0; chunk < i32(kSmallFrame * kSmallFrame); ++chunk) {
        for (i32 block = 0; block < i32(kChunkBlocks); ++block) {
            constexpr i32 kSide = kChunkSide;
            const i32 west = (chunk / i32(kSmallFrame) - anchor.dx) * kSide - block / kSide;
            const i32 north = (chunk % i32(kSmallFrame) - anchor.dz) * kSide - block % kSide;
            overlaps.push_back(
                score.spawning.countsChunk(west, north) ? spawningBlocks(west, north, floors) : 0);
        }
    }
    return overlaps;
}

// The least with which no sum passes 16 bits, although each chunk is rounded up.
u32 scaleFor(std::span<const u32> overlaps) {
    std::array<u32, kChunkBlocks> sums{};
    for (size_t i = 0; i < overlaps.size(); ++i) sums[i % kChunkBlocks] += overlaps[i];
    return u32(
        divideRoundingUp(std::max(std::ranges::max(sums), 1U), 0xFFFF - kSmallFrame * kSmallFrame));
}

Weights fillOverlaps(ScoreTables& tables, const Score& score) {
    const std::vector<u32> exact = exactOverlaps(tables.anchor, score);
    tables.scale = scaleFor(exact);
    Weights weights;
    for (u32 chunk = 0; chunk < tables.overlaps.size(); ++chunk) {
        u32& greatest = tables.greatestOverlaps[chunk];
        for (u32 block = 0; block < kChunkBlocks; ++block) {
            const u32 blocks = tables.stepsFor(exact[chunk * kChunkBlocks + block]);
            tables.overlaps[chunk].pairs[block / 2] |= blocks << (block % 2 * 16);
            greatest = std::max(greatest, blocks);
        }
        if (greatest != 0) weights[{chunk / kSmallFrame, chunk % kSmallFrame}] = greatest;
    }
    return weights;
}

void addCell(MaskWords& mask, u32 column, u32 row) {
    const bool isNew = mask.count == 0 || mask.words[mask.count - 1].column != column ||
                       mask.words[mask.count - 1].word != row / 32;
    if (isNew) mask.words.at(mask.count++) = {column, row / 32, 0};
    mask.words[mask.count - 1].bits |= 1U << row % 32;
}

// Most slime is bounded by the cells of any of the square's sites, and least slime by those of all.
void fillSquare(ScoreTables& tables, const Weights& weights) {
    const auto isInEndSquare = [](u32 offset) {
        return offset < kSquareSide || offset >= kSmallFrame - 1;
    };
    std::map<std::pair<u32, u32>, u32> sitesWithCell;
    for (u32 site = 0; site < kSquareSites; ++site) {
        u32 inCorners = 0;
        for (const auto& [cell, weight] : weights) {
            const auto [column, row] =
                std::pair(cell.first + site / kSquareSide, cell.second + site % kSquareSide);
            ++sitesWithCell[{column, row}];
            if (isInEndSquare(column) && isInEndSquare(row)) inCorners += weight;
        }
        tables.cornerSlack = std::max(tables.cornerSlack, inCorners);
    }
    if (tables.flip != 0) {
        std::erase_if(sitesWithCell, [](const auto& cell) { return cell.second != kSquareSites; });
        tables.squareSlack = u32(weights.size() - sitesWithCell.size());
    }
    for (const auto& [cell, sites] : sitesWithCell) addCell(tables.square, cell.first, cell.second);
}

}  // namespace

std::unique_ptr<ScoreTables> ScoreTables::of(const Score& score) {
    auto tables = std::make_unique<ScoreTables>();
    tables->scale = 1;
    tables->byBlocks = score.by == ScoreBy::blocks;
    tables->flip = score.by == ScoreBy::fewest ? ~0U : 0;
    const BlockSize size = tables->byBlocks ? BlockSize{} : score.size;
    tables->frame = {std::max(size.width, kSmallFrame), std::max(size.height, kSmallFrame)};
    tables->anchor = {i32(tables->frame.width / 2), i32(tables->frame.height / 2)};

    Weights weights;
    if (tables->byBlocks)
        weights = fillOverlaps(*tables, score);
    else
        for (const auto [dx, dz] : score.mask.slime())
            weights[{dx - score.anchor().dx + tables->anchor.dx,
                     dz - score.anchor().dz + tables->anchor.dz}] = 1;
    for (const auto& [cell, weight] : weights) {
        addCell(tables->site, cell.first, cell.second);
        tables->weight = std::max(tables->weight, weight);
    }
    fillSquare(*tables, weights);
    return tables;
}

u32 ScoreTables::highestScore() const {
    const auto everyChunk = [](const MaskWord& /*word*/) { return ~0U; };
    return byBlocks ? scale * blocksFrom<Overlaps::kWords>(everyChunk, 0)
                    : site.countIn(everyChunk, 0);
}

}  // namespace slime
