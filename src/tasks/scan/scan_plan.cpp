#include "tasks/scan/scan_plan.h"

#include <tuple>

#include "io/text/messages.h"
#include "tasks/solve/solve_printer.h"

namespace slime {
namespace {

class ScanPrinter final : public Printer {
public:
    ScanPrinter(const ResultStyle& style, const ScanColumns& columns, u64 stripsPerWorld,
                Output& output)
        : style_(style),
          columns_(columns),
          stripsPerWorld_(stripsPerWorld),
          output_(output),
          matches_(style, columns, columns.counts ? "seed,matches" : "seed,x,z", output) {
        refuseForKnownWorlds(style);
        if (columns.counts) refuseForCounts(style);
        if (columns.counts && style.listsPlaces())
            fail("with a seed, --count lists no places, so its --format is csv, excel or jsonl");
    }

    void add(const Row& row) override {
        const std::span<const i64> numbers = row.numbers;
        if (numbers[0] != seed_) endWorld();
        seed_ = numbers[0];
        if (row.kind == "total") return addTotal(u64(numbers[1]));
        held_.emplace_back(i32(numbers[1]), i32(numbers[2]), u8(numbers[3]));
        if (!columns_.needsSorting) endWorld();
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
        if (++strips_ < stripsPerWorld_) return;
        const char* form = style_.isCsv() ? "{},{}\n" : "{{\"seed\":{},\"matches\":{}}}\n";
        output_.add(fmt::format(fmt::runtime(form), style_.seedText(seed_), total_));
    }

    void endWorld() {
        std::ranges::sort(held_);
        for (const auto& [x, z, form] : held_) matches_.add(seed_, {x, z}, form);
        held_.clear();
        total_ = strips_ = 0;
    }

    ResultStyle style_;
    const ScanColumns& columns_;
    u64 stripsPerWorld_;
    Output& output_;
    MatchWriter matches_;
    i64 seed_ = 0;
    std::vector<std::tuple<i32, i32, u8>> held_;
    u64 total_ = 0;
    u64 strips_ = 0;
};

}  // namespace

ScanPlan ScanPlan::in(const Manifest& manifest) {
    return {StripLayout::in(manifest),
            {SolveColumns::in(manifest), manifest.get<bool>("needs_sorting")},
            manifest.has("nearest")};
}

std::unique_ptr<Printer> ScanPlan::printer(const ResultStyle& style, Output& output) const {
    return std::make_unique<ScanPrinter>(style, columns_, layout.stripsPerWorld, output);
}

}  // namespace slime
