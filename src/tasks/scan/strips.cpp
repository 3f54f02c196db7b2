#include "tasks/scan/strips.h"

#include <utility>

#include "search/scan/bedrock_table.h"

namespace slime {
namespace {

// The model of one core, in seconds.
constexpr double kPerSpot = 1e-8;
constexpr double kPerBedrockSpot = 1e-6;
constexpr double kPerSlimeBit = 3e-10;
constexpr double kPerParityBit = 1.2e-10;
constexpr double kPerFilteredCopy = 4e-10;
constexpr double kPerGainingRow = 2.5e-8;
constexpr double kPerListedMatch = 3e-7;

// A narrower strip would compute mostly the chunks beyond its edge.
constexpr u32 kLeastStripBits = 6;
constexpr double kMostMatchesInStrip = 1e6;

}  // namespace

Strips::Strips(const ScanQuery& query, Where where, bool inOrder)
    : query_(query),
      where_(std::move(where)),
      usualKernel_(kernelNamed("plain-scan")),
      columns_(where_.size()) {
    if (const Region* region = where_.region()) {
        usualKernel_ = scanKernelFor(query.forms.first(), query.rule, region->outline());
        columns_ = region->width();
        height_ = region->height();
        if (!inOrder && usualKernel_->method == Method::parityBits && columns_ > kTileSide)
            copiesX_ = u32(divideRoundingUp(std::exchange(columns_, kTileSide), kTileSide));
    }
    kernel_ = query.kernel != nullptr ? query.kernel : usualKernel_;
    listedPerColumn_ =
        query.counts ? 0 : query.forms.chanceInOneWorld() * double(height_ * copiesX_);
    for (double wider = 2; (u64{1} << stripBits_) < columns_; wider *= 2, ++stripBits_) {
        const bool isQuick = stripBits_ < kLeastStripBits ||
                             wider * secondsPerColumn(*usualKernel_) <= kStripSeconds;
        if (!isQuick || wider * listedPerColumn_ > kMostMatchesInStrip) break;
    }
}

double Strips::secondsPerColumn(const Kernel& kernel) const {
    const auto spots = double(height_ * copiesX_);
    // The tuned kernels take 32 rows at a time.
    double seconds =
        kernel.method == Method::plain ? spots * kPerSpot : (spots + 32) * kPerSlimeBit;
    if (query_.rule.isBedrock())
        seconds += kernel.method == Method::plain
                       ? spots * kPerBedrockSpot
                       : bedrockSecondsFor(spots * double(columns_)) / double(columns_);
    if (kernel.method == Method::parityBits) {
        const size_t cells =
            std::min<size_t>(query_.forms.first().slime().size(), kMostParityCells);
        const bool filters =
            copiesX_ * divideRoundingUp(height_, kTileSide) >= kFewestFilteredCopies;
        seconds = double(std::min<u64>(height_, kTileSide) + 32) * kPerParityBit +
                  spots / (1U << cells) * (filters ? kPerFilteredCopy : kPerSpot);
    }
    return seconds * query_.forms.count() + listedPerColumn_ * kPerListedMatch;
}

double Strips::secondsWith(const Kernel& kernel) const {
    // They take 16 columns at a time.
    const u64 columns = columns_ + (kernel.method == Method::plain ? 0 : 16);
    const double gaining = kernel.method == Method::parityBits
                               ? double(height_) * kPerGainingRow * query_.forms.count()
                               : 0;
    return double(columns) * secondsPerColumn(kernel) + gaining;
}

ScanBatch Strips::batchOf(u32 firstStrip, u32 strips) const {
    const u32 first = firstStrip << stripBits_;
    const auto columns = u32(std::min(u64{strips} << stripBits_, columns_ - first));
    if (const std::vector<Position>* list = where_.positions())
        return {{},
                {{{0, 0}, {i32(columns - 1), 0}}, 0, columns, 1, 1, 1, stripBits_},
                kernel_,
                query_.counts,
                std::span(*list).subspan(first, columns)};
    const ScanArea area{where_.region()->outline(),
                        first,
                        columns,
                        u32(std::min<u64>(height_, kTileSide)),
                        copiesX_,
                        u32(divideRoundingUp(height_, kTileSide)),
                        stripBits_};
    return {{}, area, kernel_, query_.counts};
}

u64 Strips::positionsIn(u32 strip) const {
    if (count() == 1) return where_.size();
    const ScanArea area = batchOf(strip, 1).area;
    const Region* region = where_.region();
    if (region == nullptr) return area.columns;
    const auto before = [&](u64 column) {
        return column < region->width() ? region->spanOf(column).first : region->size();
    };
    u64 positions = 0;
    for (u64 copy = 0, west = area.firstColumn; copy < copiesX_; ++copy, west += kTileSide)
        positions += before(west + area.columns) - before(west);
    return positions;
}

}  // namespace slime
