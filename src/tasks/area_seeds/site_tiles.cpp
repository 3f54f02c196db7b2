#include "tasks/area_seeds/site_tiles.h"

#include <map>

namespace slime {
namespace {

// The fewest parts of about one length that hold these lines, a bit for each.
std::vector<Span> evenParts(u32 lines, u32 longest) {
    const u32 first = lowestBit(lines);
    const u64 length = u32(std::bit_width(lines)) - first;
    std::vector<Span> parts(divideRoundingUp(length, longest));
    for (u64 i = 0; i < parts.size(); ++i) {
        const u64 start = i * length / parts.size();
        parts[i] = {first + start, (i + 1) * length / parts.size() - start};
    }
    return parts;
}

}  // namespace

std::vector<RootJob> SiteTile::groups(BlockSize most) const {
    u32 columns = 0;
    u32 rows = 0;
    for (u32 i = 0; i < sites.size(); ++i) {
        columns |= u32{sites[i]} << i / kSide;
        rows |= u32{sites[i]} << i % kSide;
    }
    std::vector<RootJob> jobs;
    for (const Span across : evenParts(columns, most.width)) {
        for (const Span down : evenParts(rows, most.height)) {
            u32 members = 0;
            for (u64 dx = 0; dx < across.count; ++dx)
                for (u64 dz = 0; dz < down.count; ++dz)
                    members |= u32{sites[(across.first + dx) * kSide + down.first + dz]}
                               << (dx * kSquareSide + dz);
            const Position corner{northWest.x + i32(across.first), northWest.z + i32(down.first)};
            if (members != 0) jobs.push_back({corner, 0, members});
        }
    }
    return jobs;
}

std::vector<SiteTile> tilesOf(const Where& where) {
    constexpr i64 kSide = SiteTile::kSide;
    Position least = where.at(0);
    for (u64 i = 1; i < where.size(); ++i)
        least = {std::min(least.x, where.at(i).x), std::min(least.z, where.at(i).z)};
    std::map<std::pair<i32, i32>, SiteTile> byCorner;
    for (u64 i = 0; i < where.size(); ++i) {
        const Position site = where.at(i);
        const auto column = i32((i64{site.x} - least.x) % kSide);
        const auto row = i32((i64{site.z} - least.z) % kSide);
        SiteTile& tile = byCorner[{site.z - row, site.x - column}];
        tile.northWest = {site.x - column, site.z - row};
        tile.sites.set(size_t(column * kSide + row));
    }
    std::vector<SiteTile> tiles;
    tiles.reserve(byCorner.size());
    for (const auto& [corner, tile] : byCorner) tiles.push_back(tile);
    return tiles;
}

}  // namespace slime
