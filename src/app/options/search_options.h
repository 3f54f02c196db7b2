// The options of a search, which its own command and `slurm` both read, and the task that they ask
// for.
#pragma once

#include "app/options/run_options.h"
#include "app/options/where_options.h"
#include "search/device.h"

namespace slime {

using TaskMaker = std::function<std::unique_ptr<Task>(Devices)>;

class SearchOptions {
public:
    virtual ~SearchOptions() = default;

    virtual void addTo(const Command& command, CommonOptions& common) = 0;
    // Reads the input, and checks all that can be checked without a device.
    virtual TaskMaker readTask(const CommonOptions& common) const = 0;
    virtual bool saysWhere() const { return where.isGiven() || hasSeeds(); }
    // It runs until its time is up.
    virtual bool isOpenEnded() const { return false; }

    bool hasSeeds() const { return seed || seeds; }

    WhereOptions where;
    TypedRunOptions run;
    Typed seed;
    Typed seeds;

protected:
    void addSeedOptions(const Command& command);
    // Each once. Throws if they and the positions are past the limits of a search of known worlds.
    std::vector<u64> readSeeds(const CommonOptions& common, const Where& positions,
                               bool searchesAll) const;
    // The one that --kernel names, or null.
    static const Kernel* kernelFor(const CommonOptions& common, Stage stage,
                                   const Where& positions);
};

}  // namespace slime
