#include "tasks/scan/scan_plan.h"

#include <tuple>

#include "io/text/messages.h"
#include "tasks/solve/solve_printer.h"

namespace slime {
namespace {

class ScanPrinter final : public Printer {
public:
    ScanPrinter(const ResultStyle& style, const ScanLayout& layout, Output& output)
        : style_(style),
          layout_(layout),
          output_(output),
          matches_(style, layout.formNames, output) {
        refuseForScans(style, layout.counts);
        if (style.format == Format::csv)
            output.add(layout.counts ? "seed,matches\n" : matches_.header("seed,x,z"));
    }

    void add(const Row& row) override {
        const std::span<const i64> numbers = row.numbers;
        if (numbers[0] != seed_) endWorld();
        seed_ = numbers[0];
        if (row.kind == "total") return addTotal(u64(numbers[1]));
        held_.emplace_back(i32(numbers[1]), i32(numbers[2]), u8(numbers[3]));
        if (!layout_.needsSorting) endWorld();
    }

    void flush() override { output_.flush(); }

    void finish() override {
        endWorld();
        matches_.finish();
    }

    std::string describe(u64 matches) const override {
        return counted(matches, "match", "matches");
    }

private:
    // The count of a world that lacks a strip would be wrong, and is not printed.
    void addTotal(u64 matches) {
        total_ += matches;
        if (++strips_ < layout_.stripsPerWorld) return;
        const char* form =
            style_.format == Format::csv ? "{},{}\n" : "{{\"seed\":{},\"matches\":{}}}\n";
        output_.add(fmt::format(fmt::runtime(form), seed_, total_));
    }

    void endWorld() {
        std::ranges::sort(held_);
        for (const auto& [x, z, form] : held_) matches_.add(seed_, {x, z}, form);
        held_.clear();
        total_ = strips_ = 0;
    }

    ResultStyle style_;
    const ScanLayout& layout_;
    Output& output_;
    MatchWriter matches_;
    i64 seed_ = 0;
    std::vector<std::tuple<i32, i32, u8>> held_;
    u64 total_ = 0;
    u64 strips_ = 0;
};

}  // namespace

void refuseForScans(const ResultStyle& style, bool counts) {
    if (style.fullSeeds)
        fail("--worlds is for a search over all seeds: see `pipeline_bench worlds`");
    if (counts) refuseForCounts(style);
}

ScanLayout ScanPlan::layoutIn(const Manifest& manifest) {
    const auto number = [&](std::string_view name) { return u64(manifest.get<i64>(name)); };
    return {number("worlds"),
            number("strips_per_world"),
            number("strips_per_unit"),
            number("positions"),
            manifest.get<bool>("count"),
            manifest.has("nearest"),
            manifest.get<bool>("needs_sorting"),
            formNamesIn(manifest)};
}

void ScanPlan::addTo(Manifest& manifest) const {
    manifest.add("count", layout.counts)
        .add("worlds", layout.worlds)
        .add("positions", positions)
        .add("units", units);
    manifest.add("strips_per_world", layout.stripsPerWorld)
        .add("strips_per_unit", layout.stripsPerUnit);
    manifest.add("needs_sorting", layout.needsSorting);
}

std::unique_ptr<Printer> ScanPlan::printer(const ResultStyle& style, Output& output) const {
    return std::make_unique<ScanPrinter>(style, layout, output);
}

std::string ScanPlan::describe(u32 first, u32 last) const {
    const Span strips = stripsOf(first, last);
    const auto worldOf = [&](u64 strip) { return i64(strip / layout.stripsPerWorld + 1); };
    return "in world number " +
           rangeText(worldOf(strips.first), worldOf(strips.first + strips.count - 1));
}

}  // namespace slime
