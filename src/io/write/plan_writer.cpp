#include "io/write/plan_writer.h"

#include <fmt/ranges.h>

#include "io/text/messages.h"
#include "io/write/aligned_table.h"
#include "io/write/place_list.h"

namespace slime {
namespace {

std::string tableOfDigs(const BuildPlan& plan) {
    std::vector<TableColumn> columns;
    for (const char* name : {"dig", "chunk", "from block", "to block", "blocks", "share so far"})
        columns.push_back({{name}});
    columns.push_back({{"remark"}, true});
    for (const auto& [chunk, blocks, isAtRim, hasSulfurCaves, percentSoFar] : plan.digs) {
        const auto [west, north] = cornerOfChunk(chunk);
        const std::array cells = {
            std::to_string(columns[0].cells.size()),
            fmt::format("{},{}", chunk.x, chunk.z),
            fmt::format("{},{}", west, north),
            fmt::format("{},{}", west + kBlocksPerChunk - 1, north + kBlocksPerChunk - 1),
            withCommas(blocks),
            fmt::format("{}%", percentSoFar),
            fmt::format("{}{}{}", isAtRim ? "rim" : "", isAtRim && hasSulfurCaves ? ", " : "",
                        hasSulfurCaves ? "sulfur" : "")};
        for (size_t i = 0; i < cells.size(); ++i) columns[i].cells.push_back(cells[i]);
    }
    return alignedTable(std::move(columns), std::nullopt);
}

std::string planText(const BuildPlan& plan) {
    std::string text;
    const auto addLine = [&](std::string_view name, const std::string& value) {
        text += fmt::format("{:<21}{}\n", name, value);
    };
    addLine("Stand at",
            fmt::format("x = {}, y = {}, z = {}", plan.stand.x, plan.feetY, plan.stand.z));
    addLine("Slimes' feet at", fmt::format("y = {}", fmt::join(plan.floors, ", ")));
    addLine("Spawning blocks", withCommas(plan.spawningBlocks));
    if (plan.lostBlocks != 0)
        addLine("Lost blocks",
                withCommas(plan.lostBlocks) + " in mushroom fields or the deep dark");
    addLine("Nether portal",
            fmt::format("x = {}, z = {}", plan.netherPortal().x, plan.netherPortal().z));
    addLine("Simulation distance", fmt::format("{} or more", plan.simulationDistance));
    if (plan.surface) addLine("Surface", std::string(*plan.surface));
    addLine("Teleport", teleportTo(plan.stand));
    if (!plan.digs.empty()) text += '\n' + tableOfDigs(plan);
    if (std::ranges::any_of(plan.digs, &BuildPlan::Dig::isAtRim))
        text +=
            "\nrim: its middle is 128 blocks or more away, so it gets only slimes that stray in.\n";
    if (std::ranges::any_of(plan.digs, &BuildPlan::Dig::hasSulfurCaves))
        text += "\nsulfur: a floor there lies partly in sulfur caves, where fewer slimes spawn.\n";
    return text;
}

class PlanWriter final : public ResultSink {
public:
    PlanWriter(ResultHeading heading, Output& output)
        : heading_(std::move(heading)), output_(output) {}

    void row(std::span<const Value> values) override {
        const BuildPlan plan =
            heading_.planOf(std::get<i64>(values[firstOfType(heading_, ColumnType::seed)]),
                            placeOfRow(heading_, values));
        ++rows_;
        output_.add(fmt::format("{}Farm {}, in the seed {}\n\n{}", rows_ == 1 ? "" : "\n", rows_,
                                plan.seed, planText(plan)));
    }

    void endRows(bool /*isFinal*/) override { output_.flush(); }

private:
    ResultHeading heading_;
    Output& output_;
    u64 rows_ = 0;
};

}  // namespace

std::unique_ptr<ResultSink> makePlanWriter(ResultHeading heading, Output& output) {
    return std::make_unique<PlanWriter>(std::move(heading), output);
}

}  // namespace slime
