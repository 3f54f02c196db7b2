#include "search/best_seeds/group_cells.h"

#include <map>

namespace slime {
namespace {

std::vector<GroupCell> cellsOfMembers(u32 members, std::span<const SiteCell> cells) {
    std::map<std::pair<i32, i32>, std::array<u16, kSquareSites>> weights;
    for (u32 member = 0; member < members; ++member) {
        const Position site = RootJob{}.siteOf(member);
        for (const auto [offset, weight] : cells)
            weights[{site.x + offset.dx, site.z + offset.dz}].at(member) = u16(weight);
    }
    std::vector<GroupCell> group;
    group.reserve(weights.size());
    for (const auto& [at, ofMembers] : weights) group.push_back({ofMembers, {at.first, at.second}});
    return group;
}

}  // namespace

std::vector<GroupCell> groupCellsOf(std::span<const SiteCell> cells) {
    std::vector<GroupCell> square = cellsOfMembers(kSquareSites, cells);
    return square.size() <= kMostGroupCells ? std::move(square) : cellsOfMembers(1, cells);
}

void JobCells::fill(const SeedSearch& search, const MiddleWalk& walk, RootJob job,
                    std::span<const GroupCell> group) {
    clear();
    for (u32 cell = 0; cell < group.size(); ++cell)
        add<OneThread>(search, walk, job, group.data(), cell);
    for (u32 slot = 0; slot < walked.count(); ++slot) walk.place(walked, slot);
}

}  // namespace slime
