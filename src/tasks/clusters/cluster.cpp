#include "tasks/clusters/cluster.h"

#include "tasks/common/recheck.h"

namespace slime {
namespace {

std::vector<Cell> cellsOfRectangle(Cell corner, BlockSize size) {
    std::vector<Cell> cells(size.width * size.height);
    for (u32 i = 0; i < cells.size(); ++i)
        cells[i] = {corner.dx + i32(i % size.width), corner.dz + i32(i / size.width)};
    return cells;
}

template <class IsSlime>
bool canGrow(Cell corner, BlockSize size, IsSlime isSlime) {
    const auto isSolid = [&](i32 dx, i32 dz, BlockSize side) {
        return std::ranges::all_of(cellsOfRectangle({corner.dx + dx, corner.dz + dz}, side),
                                   isSlime);
    };
    return isSolid(-1, 0, {1, size.height}) || isSolid(i32(size.width), 0, {1, size.height}) ||
           isSolid(0, -1, {size.width, 1}) || isSolid(0, i32(size.height), {size.width, 1});
}

}  // namespace

Cluster clusterOf(u64 seed, Position origin, std::span<const Cell> given) {
    std::vector<Cell> cells(given.begin(), given.end());
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.dz, cell.dx); });
    const Cell corner{std::ranges::min(cells, {}, &Cell::dx).dx, cells.front().dz};
    for (Cell& cell : cells) cell = {cell.dx - corner.dx, cell.dz - corner.dz};
    return {i64(seed), chunkAt(origin, corner), std::move(cells)};
}

BlockSize Cluster::box() const {
    return {u32(std::ranges::max(cells, {}, &Cell::dx).dx + 1), u32(cells.back().dz + 1)};
}

Position Cluster::middle() const {
    const auto offMiddle = [size = box()](Cell cell) {
        return std::abs(2 * cell.dx + 1 - i32(size.width)) +
               std::abs(2 * cell.dz + 1 - i32(size.height));
    };
    return chunkAt(corner, std::ranges::min(cells, {}, offMiddle));
}

std::string Cluster::pattern() const {
    const auto [width, height] = box();
    std::string text;
    for (u32 row = 0; row < height; ++row) text.append(row == 0 ? "" : "/").append(width, '?');
    for (const auto [dx, dz] : cells) text[size_t(dz) * (width + 1) + size_t(dx)] = '#';
    return text;
}

std::vector<Cluster> clustersAround(SlimeRule rule, u64 seed, Position chunk, ClusterKind kind,
                                    u32 least, const std::function<bool(Position)>& isWanted) {
    const Group<std::vector<Cell>> group([&](Cell cell) {
        const auto [x, z] = chunkAt(chunk, cell);
        return rule.isSlimeAt(seed, x, z);
    });
    std::vector<Cluster> clusters;
    const auto offer = [&](const std::vector<Cell>& cells) {
        if (cells.size() >= least &&
            std::ranges::any_of(cells, [&](Cell cell) { return isWanted(chunkAt(chunk, cell)); }))
            clusters.push_back(clusterOf(seed, chunk, cells));
    };
    if (kind == ClusterKind::group) {
        offer(group.cells);
        return clusters;
    }
    group.forEachRectangle([&](Cell corner, BlockSize size) {
        if (size.width * size.height >= least &&
            !canGrow(corner, size, [&](Cell cell) { return group.has(cell); }))
            offer(cellsOfRectangle(corner, size));
    });
    return clusters;
}

bool isWholeCluster(const Cluster& cluster, ClusterKind kind, SlimeRule rule) {
    const auto inWorld = [&](Cell cell) {
        return reference::offsetChunk({cluster.corner.x, cluster.corner.z}, cell.dx, cell.dz);
    };
    const std::set<reference::Chunk> group =
        reference::groupOf(u64(cluster.seed), inWorld(cluster.cells.front()), referenceRule(rule));
    const auto isInGroup = [&](Cell cell) { return group.contains(inWorld(cell)); };
    if (!std::ranges::all_of(cluster.cells, isInGroup)) return false;
    if (kind == ClusterKind::group) return group.size() == cluster.chunks();
    const BlockSize box = cluster.box();
    return box.width * box.height == cluster.chunks() && !canGrow({}, box, isInGroup);
}

}  // namespace slime
