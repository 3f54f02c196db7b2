#include "tasks/verify/row_checks.h"

#include <algorithm>

#include "io/text/messages.h"
#include "tasks/clusters/cluster.h"
#include "tasks/common/recheck.h"
#include "tasks/farm/recount.h"
#include "tasks/show/survey.h"

namespace slime {
namespace {

struct ExpectedCell {
    Cell cell;
    bool isSlime;
};

std::vector<ExpectedCell> inReadingOrder(const Pattern& pattern) {
    std::vector<ExpectedCell> cells;
    for (const Cell cell : pattern.cells())
        cells.push_back({cell, cells.size() < pattern.slime().size()});
    std::ranges::sort(cells, {},
                      [](ExpectedCell each) { return std::pair(each.cell.dz, each.cell.dx); });
    return cells;
}

// Makes a thing once for each of the settings that rows have.
template <class Thing>
class BySettings {
public:
    BySettings(const PositionList& list, std::function<Thing(const RowSettings&)> make)
        : list_(&list), make_(std::move(make)) {}

    const Thing& of(size_t row) {
        const RowSettings& settings = list_->settingsOf(row);
        auto made = made_.find(settings);
        if (made == made_.end()) made = made_.emplace(settings, make_(settings)).first;
        return made->second;
    }

private:
    const PositionList* list_;
    std::function<Thing(const RowSettings&)> make_;
    std::map<RowSettings, Thing> made_;
};

std::optional<std::string> faultOfFarm(const Recounter& recounter, u64 seed, Position at,
                                       const FarmFigures& claimed) {
    const reference::FarmCounter& counter = recounter.counter();
    const reference::Chunk site{at.x, at.z};
    const int chunks = counter.slimeChunks(seed, site);
    if (claimed.chunks && claimed.chunks != chunks)
        return fmt::format("chunks is {}, and not {}", chunks, *claimed.chunks);
    reference::Standing standing{};
    if (claimed.blockX && claimed.blockZ) {
        const Block block{*claimed.blockX, *claimed.blockZ};
        if (block.x >> 4 != at.x || block.z >> 4 != at.z)
            return fmt::format("block {},{} is not in that chunk", block.x, block.z);
        standing = counter.standingOn(recounter.worldOf(seed), site, block.x, block.z);
    } else {
        standing = counter.bestStanding(recounter.worldOf(seed), site);
    }
    if (claimed.blocks && claimed.blocks != standing.spawningBlocks)
        return fmt::format("blocks is {}, and not {}", standing.spawningBlocks, *claimed.blocks);
    return std::nullopt;
}

std::optional<std::string> faultOfCluster(const ListedRows& listed, size_t row, SlimeRule rule) {
    const std::span<const Cell> cells =
        listed.claims.patterns[listed.claims.of(row)].pattern.slime();
    if (const i64 claimed = listed.list.clusterSizes[row]; claimed != std::ssize(cells))
        return fmt::format("chunks is {}, and not {}", cells.size(), claimed);
    if (cells.empty()) return std::nullopt;
    const Cluster cluster = clusterOf(u64(listed.seed(row)), listed.at(row), cells);
    if (isWholeCluster(cluster, ClusterKind::group, rule) ||
        isWholeCluster(cluster, ClusterKind::rectangle, rule))
        return std::nullopt;
    return "it is neither a whole group nor a rectangle that cannot grow";
}

std::string nameOfBlock(BlockSize block) { return fmt::format("{}x{}", block.width, block.height); }

}  // namespace

RowCheck patternCheck(const ListedRows& listed, RuleOfRow ruleOf) {
    std::vector<std::vector<ExpectedCell>> cellsOf;
    cellsOf.reserve(listed.claims.patterns.size());
    for (const DrawnPattern& drawn : listed.claims.patterns)
        cellsOf.push_back(inReadingOrder(drawn.pattern));
    return [&listed, rules = BySettings<SlimeRule>(listed.list, std::move(ruleOf)),
            cellsOf = std::move(cellsOf)](size_t row) mutable -> std::optional<std::string> {
        const auto [x, z] = listed.at(row);
        const reference::Rule rule = referenceRule(rules.of(row));
        for (const auto& [cell, isSlime] : cellsOf[listed.claims.of(row)]) {
            const reference::Chunk chunk = reference::offsetChunk({x, z}, cell.dx, cell.dz);
            if (reference::isSlimeChunk(u64(listed.seed(row)), chunk, rule) == isSlime) continue;
            return fmt::format("chunk {},{} is {}", chunk.x, chunk.z,
                               isSlime ? "not slime" : "slime, and should not be");
        }
        if (listed.list.clusterSizes.size() != listed.rows) return std::nullopt;
        return faultOfCluster(listed, row, rules.of(row));
    };
}

RowCheck farmCheck(const ListedRows& listed, FarmRulesOfRow rulesOf) {
    BySettings<Recounter> recounters(listed.list,
                                     [rulesOf = std::move(rulesOf)](const RowSettings& settings) {
                                         return Recounter(rulesOf(settings));
                                     });
    return [&listed, recounters = std::move(recounters)](size_t row) mutable {
        return faultOfFarm(recounters.of(row), u64(listed.seed(row)), listed.at(row),
                           listed.list.farms[row]);
    };
}

SolidBlocks::SolidBlocks(const ListedRows& listed, RuleOfRow ruleOf, const Stop& stop) {
    constexpr u32 kUsualSide = 5;
    BySettings<SlimeRule> rules(listed.list, std::move(ruleOf));
    std::map<std::pair<u32, u32>, u64> rowsWith;
    u64 most = 0;
    for (size_t row = 0; row < listed.rows && !anyHoldsUsual_ && !stop; ++row) {
        const BlockSize block =
            largestBlockAt(u64(listed.seed(row)), rules.of(row), listed.at(row));
        blocks_.push_back(block);
        anyHoldsUsual_ = std::min(block.width, block.height) >= kUsualSide;
        const u64 rows = ++rowsWith[{block.width, block.height}];
        if (rows > std::exchange(most, std::max(most, rows))) commonest_ = block;
    }
}

std::optional<std::string> SolidBlocks::name() const {
    if (std::min(commonest_.width, commonest_.height) < 2) return std::nullopt;
    return nameOfBlock(commonest_);
}

RowCheck SolidBlocks::check() const {
    return [this, usual = name()](size_t row) -> std::optional<std::string> {
        const std::string own = nameOfBlock(blocks_[row]);
        if (own == usual) return std::nullopt;
        if (blocks_[row].width == 0) return "that chunk is not slime";
        return fmt::format("the largest solid block is {}{}", own,
                           usual ? ", and not " + *usual : "");
    };
}

}  // namespace slime
