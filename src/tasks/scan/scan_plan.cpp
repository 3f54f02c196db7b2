#include "tasks/scan/scan_plan.h"

#include <map>
#include <tuple>

#include "io/text/messages.h"

namespace slime {
namespace {

class ScanLister final : public Lister {
public:
    ScanLister(const ScanColumns& columns, u64 stripsPerWorld, ResultSink& rows)
        : columns_(columns), stripsPerWorld_(stripsPerWorld), rows_(rows) {}

    void add(const Row& row) override {
        const std::span<const i64> numbers = row.numbers;
        if (numbers[0] != seed_) endWorld();
        seed_ = numbers[0];
        if (row.kind == "total") return addTotal(u64(numbers[1]));
        const Position at{i32(numbers[1]), i32(numbers[2])};
        if (columns_.needsSorting)
            binOf(at.x).emplace_back(at.x, at.z, u8(numbers[3]));
        else
            columns_.addMatch(rows_, seed_, at, u8(numbers[3]));
    }

    void flush() override { rows_.flush(); }

    void finish() override { endWorld(); }

    std::string describe(u64 matches) const override {
        return counted(matches, "match", "matches");
    }

private:
    using Bin = std::vector<std::tuple<i32, i32, u8>>;

    // The count of a world that lacks a strip would be wrong, and is not listed.
    void addTotal(u64 matches) {
        total_ += matches;
        if (++strips_ == stripsPerWorld_) rows_.row(std::array<Value, 2>{seed_, i64(total_)});
    }

    // A strip has a few columns of each copy, and strips come from west to east. So a bin of some
    // neighbouring columns is nearly always in order already.
    Bin& binOf(i32 x) {
        constexpr u32 kColumnBits = 12;
        if (last_ == held_.end() || last_->first != x >> kColumnBits)
            last_ = held_.try_emplace(x >> kColumnBits).first;
        return last_->second;
    }

    void endWorld() {
        for (last_ = held_.begin(); last_ != held_.end(); last_ = held_.erase(last_)) {
            Bin& bin = last_->second;
            if (!std::ranges::is_sorted(bin)) std::ranges::sort(bin);
            for (const auto& [x, z, form] : bin) columns_.addMatch(rows_, seed_, {x, z}, form);
        }
        total_ = strips_ = 0;
    }

    const ScanColumns& columns_;
    u64 stripsPerWorld_;
    ResultSink& rows_;
    i64 seed_ = 0;
    std::map<i32, Bin> held_;
    std::map<i32, Bin>::iterator last_ = held_.end();
    u64 total_ = 0;
    u64 strips_ = 0;
};

}  // namespace

ScanPlan ScanPlan::in(const Manifest& manifest) {
    return {StripLayout::in(manifest),
            {MatchColumns::in(manifest), manifest.get<bool>("needs_sorting")},
            manifest.has("nearest")};
}

std::unique_ptr<Lister> ScanPlan::lister(bool /*fullSeeds*/, ResultSink& rows) const {
    return std::make_unique<ScanLister>(columns_, layout.stripsPerWorld, rows);
}

}  // namespace slime
