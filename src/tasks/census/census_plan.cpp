#include "tasks/census/census_plan.h"

#include <fmt/format.h>

#include <bit>
#include <map>
#include <numeric>

#include "search/gaining_inputs.h"
#include "search/solve/root_sieve.h"
#include "tasks/solve/solve_lister.h"

namespace slime {
namespace {

// A census's rows are few, and come in any order. A position can have some from its x class and
// more from the redraw units.
class CensusLister final : public SolveLister {
public:
    using SolveLister::SolveLister;

    void add(const Row& row) override {
        kind_ = row.kind;
        std::vector<i64>& known =
            rows_[{row.numbers[0], row.numbers[1], kind_ == "count" ? formIn(row.numbers[3]) : 0}];
        if (kind_ == "count" && !known.empty()) {
            known[2] += row.numbers[2];
            known[3] = std::min(known[3], row.numbers[3]);
            return;
        }
        std::ranges::copy(row.numbers.subspan(known.empty() ? 0 : 2), std::back_inserter(known));
        if (kind_ == "seeds") std::sort(known.begin() + 2, known.end());
    }

    void flush() override {}

    void finish() override {
        for (const auto& [at, numbers] : rows_) SolveLister::add({kind_, numbers});
        SolveLister::finish();
    }

private:
    std::string kind_;
    std::map<std::tuple<i64, i64, u32>, std::vector<i64>> rows_;
};

// An x class's work grows with the fifth power of its row's roots, of which this counts an eighth.
std::vector<u32> sampleRowRoots(i32 firstX, u32 xClasses) {
    constexpr u32 kSampledWords = RootSieve::kWords / 8;
    std::vector<u32> even(RootSieve::kWords + kSampledWords);
    for (u32 word = 0; word < even.size(); ++word)
        for (u32 bit = 0; bit < 32; ++bit)
            even[word] |= u32{joinRule().isEven(RootSieve::rootAt(word, bit))} << bit;
    std::vector<u32> rowRoots(xClasses);
    for (u32 unit = 0; unit < xClasses; ++unit) {
        std::vector<u32> alive(kSampledWords, ~0U);
        for (u32 cell = 0; cell < kFewestRowCells; ++cell) {
            const u32 lead =
                rootOf(BlockRow{addWrapping(firstX, i32(unit)), kFewestRowCells}.lead(cell));
            const u32* words = &even[RootSieve::indexOf(lead)];
            for (u32 i = 0; i < kSampledWords; ++i)
                alive[i] &= rotateRight(words[i], RootSieve::rotationOf(lead));
        }
        for (const u32 word : alive) rowRoots[unit] += u32(std::popcount(word));
    }
    return rowRoots;
}

}  // namespace

bool canBeCensus(const Forms& forms, const Where& where) {
    return where.region() != nullptr && where.region()->height() >= kShortestCensus &&
           std::ranges::all_of(forms.all, isJoinable, &Form::pattern);
}

CensusPlan CensusPlan::of(const Region& region, MatchColumns columns) {
    return {region.size(), u32(std::min<u64>(region.width(), kXClassCount)) + kRedrawUnits,
            region.northWest().x, std::move(columns)};
}

std::vector<Span> CensusPlan::spansOf(const Region& region, u32 xClass) {
    std::vector<Span> spans;
    for (u64 column = xClass; column < region.width(); column += kXClassCount)
        spans.push_back(region.spanOf(column));
    return spans;
}

std::vector<Batch> CensusPlan::tallBatchesOf(const Where& where, u32 xClass, bool forGpu) {
    // A batch must number its positions in 32 bits, and a CPU must be able to stop soon.
    const size_t mostColumns = forGpu ? 512 : 1;
    const bool fitsOneBand = where.region()->height() <= kBandHeight;
    std::vector<Batch> batches;
    for (const Span span : spansOf(*where.region(), xClass)) {
        for (u64 row = 0; row < span.count; row += kBandHeight) {
            if (batches.empty() || !fitsOneBand || batches.back().columns.size() == mostColumns)
                batches.emplace_back();
            batches.back().columns.push_back({where.at(span.first + row),
                                              u32(std::min<u64>(span.count - row, kBandHeight)),
                                              batches.back().size()});
        }
    }
    return batches;
}

std::span<const u64> CensusPlan::inputsOf(u32 redrawUnit, SlimeRule rule) const {
    const u32 number = redrawUnit + kRedrawUnits - units;
    const u32 begin = kGainingInputs * number / kRedrawUnits;
    return gainingInputs(rule).subspan(begin, kGainingInputs * (number + 1) / kRedrawUnits - begin);
}

std::unique_ptr<Lister> CensusPlan::lister(bool fullSeeds, ResultSink& rows) const {
    return std::make_unique<CensusLister>(columns_, fullSeeds, rows);
}

std::string CensusPlan::describe(u32 first, u32 last) const {
    if (isRedrawUnit(first)) return "the redraw";
    return fmt::format("x = {}, and every 65,536 on",
                       rangeText(i64{firstX_} + first, i64{firstX_} + last));
}

// From the heaviest unit down, to and fro.
std::vector<u32> CensusPlan::deal(u32 shardCount) const {
    std::vector<u32> work = sampleRowRoots(firstX_, units - kRedrawUnits);
    work.resize(units);
    std::vector<u32> byWork(units);
    std::iota(byWork.begin(), byWork.end(), 0);
    std::ranges::sort(byWork, {}, [&](u32 unit) { return std::pair(~work[unit], unit); });
    std::vector<u32> shards(units);
    for (u32 i = 0; i < units; ++i)
        shards[byWork[i]] =
            i / shardCount % 2 == 0 ? i % shardCount : shardCount - 1 - i % shardCount;
    return shards;
}

// The redraws come first, so that a finished x class is whole. The rest are shuffled, so that the
// rate so far predicts the end.
std::vector<u32> CensusPlan::unitsOf(Shard shard) const {
    std::vector<u32> own = Plan::unitsOf(shard);
    std::ranges::sort(own, {},
                      [&](u32 unit) { return std::pair(!isRedrawUnit(unit), shuffled(unit)); });
    return own;
}

}  // namespace slime
