// The options that say where to search.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"
#include "core/where.h"

namespace slime {

struct WhereOptions {
    std::vector<std::string> files;
    Typed at;
    Typed region;
    Typed radius;
    Typed center;
    Typed shape;
    bool world = false;

    bool isGiven() const { return isRegion() || at || !files.empty(); }
    bool isRegion() const { return world || region || radius; }
};

void addWhereOptions(const Command& command, WhereOptions& where);

struct NamedWhere {
    Where where;
    // Such as "in the circle of radius 100 around 0,0".
    std::string name;
};

// The positions at which something of this size lies inside the world border. Its cell `anchor` is
// on the position.
Region worldFor(BlockSize size, Cell anchor = {});

// Notes positions outside those. A root kernel that is named decides how a region comes.
NamedWhere resolveWhere(const WhereOptions& where, const CommonOptions& options,
                        const Region& world, const Kernel* roots);

}  // namespace slime
