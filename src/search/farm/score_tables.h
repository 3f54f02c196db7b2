// A score as the kernels see it: masks over the slime bits of a site's *frame*, which is the
// rectangle of chunks that can count. A *square* is 4 x 4 sites or chunks.
#pragma once

#include <array>
#include <memory>

#include "core/score.h"

namespace slime {

constexpr u32 kSquareSide = 4;
constexpr u32 kSquareSites = kSquareSide * kSquareSide;
// It holds all that is in range of a site. A smaller mask gets a frame of this size too.
constexpr u32 kSmallFrame = 17;
// The small frames of a square together.
constexpr u32 kSquareFrame = kSmallFrame + kSquareSide - 1;

// Some of the 32 chunks of one column that start in row 32 * word.
struct MaskWord {
    u32 column;
    u32 word;
    u32 bits;
};

struct MaskWords {
    u32 count;
    // Enough for a square of the largest frames.
    std::array<MaskWord, (64 + kSquareSide) * 3> words;

    // `under(word)` gives the slime bits of a word's column and rows.
    template <class Under>
    HOST_DEVICE u32 countIn(Under under, u32 flip) const {
        u32 sum = 0;
        for (u32 i = 0; i < count; ++i) sum += bitCount((under(words[i]) ^ flip) & words[i].bits);
        return sum;
    }
};

// How many blocks of one chunk spawn, for each block to stand on. No sum of these passes 16 bits,
// so two share a word.
struct alignas(16) Overlaps {
    static constexpr u32 kWords = kChunkSide * kChunkSide / 2;

    std::array<u32, kWords> pairs;

    u32 of(u32 block) const { return pairs.at(block / 2) >> block % 2 * 16 & 0xFFFF; }
};

struct ScoreTables {
    BlockSize frame;
    Cell anchor;
    bool byBlocks;
    // All ones if the chunks that count are those that are not slime.
    u32 flip;
    // The sum of many floors would not fit 16 bits. So these tables, and the kernels' cutoffs and
    // scores, count in *steps* of so many blocks, and round up. With one floor it is 1.
    u32 scale;
    // The most that one chunk adds to a score.
    u32 weight;
    MaskWords site;
    // No site of a square counts more chunks than these and the slack.
    MaskWords square;
    u32 squareSlack;
    // In a small frame: the most that a site scores from the four corners of its square's 5 x 5
    // squares.
    u32 cornerSlack;
    // By the frame's column and then its row.
    std::array<u32, kSmallFrame * kSmallFrame> greatestOverlaps;
    std::array<Overlaps, kSmallFrame * kSmallFrame> overlaps;

    static std::unique_ptr<ScoreTables> of(const Score& score);

    // If every chunk counted. It is not in steps.
    u32 highestScore() const;
    u32 stepsFor(u32 score) const { return u32(divideRoundingUp(score, scale)); }
    // If not, a site that ties with its steps may score more.
    bool isWholeSteps(u32 score) const { return score % scale == 0; }

    // In a small frame, of the chunk at this offset from the site.
    HOST_DEVICE u32 chunkAt(Cell offset) const {
        return u32(offset.dx + anchor.dx) * kSmallFrame + u32(offset.dz + anchor.dz);
    }

    // Some number below `least` if the score is. It sums kWordsAtOnce pairs of standing blocks at a
    // time.
    template <u32 kWordsAtOnce, class Under>
    HOST_DEVICE u32 blocksFrom(Under under, u32 least) const {
        u32 bound = 0;
        forEachSlimeChunk(under, [&](u32 chunk) { bound += greatestOverlaps[chunk]; });
        if (bound < least) return bound;
        u32 best = 0;
        for (u32 first = 0; first < Overlaps::kWords; first += kWordsAtOnce) {
            std::array<u32, kWordsAtOnce> sums{};
            forEachSlimeChunk(under, [&](u32 chunk) {
                for (u32 i = 0; i < kWordsAtOnce; ++i) sums[i] += overlaps[chunk].pairs[first + i];
            });
            for (const u32 pair : sums) best = std::max({best, pair & 0xFFFF, pair >> 16});
        }
        return best;
    }

private:
    template <class Under, class Visit>
    HOST_DEVICE void forEachSlimeChunk(Under under, Visit visit) const {
        for (u32 i = 0; i < site.count; ++i) {
            const MaskWord word = site.words[i];
            for (u32 bits = under(word) & word.bits; bits != 0; bits &= bits - 1)
                visit(word.column * kSmallFrame + lowestBit(bits));
        }
    }
};

}  // namespace slime
