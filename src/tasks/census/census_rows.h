// A census's rows, which are few and come in any order. A position can have some from its x class
// and more from the redraw units.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "io/journal/row_sink.h"

namespace slime {

// Workers may share one.
class CensusRows final : public UnitSink {
public:
    void addSeeds(Position at, std::span<const u64> seeds) override;
    void addCount(Position at, u64 count, u64 firstSeed) override;
    void endUnit(const UnitTally& /*tally*/) override {}

    // By x, then z.
    void writeTo(RowSink& sink);

private:
    struct Row {
        std::vector<u64> seeds;
        u64 count = 0;
        u64 firstSeed = ~u64{0};
    };

    std::mutex mutex_;
    std::map<std::pair<i32, i32>, Row> rows_;
};

}  // namespace slime
