#include "search/farm/score_tables.h"

#include <cmath>
#include <map>

namespace slime {
namespace {

// By column and then row, each with the most that it adds to a score.
using Weights = std::map<std::pair<u32, u32>, u32>;

// The blocks of one row, from `first` to 15 further east, that lie within a squared distance of
// block 0.
i32 blocksWithin(i32 squared, i32 first) {
    if (squared < 0) return 0;
    const auto reach = i32(std::sqrt(squared));
    return std::max(0, std::min(reach, first + i32(kChunkSide) - 1) - std::max(-reach, first) + 1);
}

// For the chunk whose north-west block lies so far from the player's.
u32 spawningBlocks(i32 west, i32 north, i32 height) {
    i32 blocks = 0;
    for (i32 z = north; z < north + i32(kChunkSide); ++z) {
        const i32 used = z * z + height * height;
        blocks += blocksWithin(kFurthestSpawnSquared - used, west) -
                  blocksWithin(kNearestSpawnSquared - used, west);
    }
    return u32(blocks);
}

Weights fillOverlaps(ScoreTables& tables, u32 height) {
    Weights weights;
    for (u32 chunk = 0; chunk < tables.overlaps.size(); ++chunk) {
        const auto [column, row] = std::pair(chunk / kSmallFrame, chunk % kSmallFrame);
        const i32 west = (i32(column) - tables.anchor.dx) * i32(kChunkSide);
        const i32 north = (i32(row) - tables.anchor.dz) * i32(kChunkSide);
        u32& greatest = tables.greatestOverlaps[chunk];
        for (u32 block = 0; block < kChunkSide * kChunkSide; ++block) {
            const u32 blocks = spawningBlocks(west - i32(block / kChunkSide),
                                              north - i32(block % kChunkSide), i32(height));
            tables.overlaps[chunk].pairs[block / 2] |= blocks << (block % 2 * 16);
            greatest = std::max(greatest, blocks);
        }
        if (greatest != 0) weights[{column, row}] = greatest;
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
    tables->byBlocks = score.by == ScoreBy::blocks;
    tables->flip = score.by == ScoreBy::fewest ? ~0U : 0;
    const BlockSize size = tables->byBlocks ? BlockSize{} : score.size;
    tables->frame = {std::max(size.width, kSmallFrame), std::max(size.height, kSmallFrame)};
    tables->anchor = {i32(tables->frame.width / 2), i32(tables->frame.height / 2)};

    Weights weights;
    if (tables->byBlocks)
        weights = fillOverlaps(*tables, score.height);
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
    return byBlocks ? blocksFrom<Overlaps::kWords>(everyChunk, 0) : site.countIn(everyChunk, 0);
}

}  // namespace slime
