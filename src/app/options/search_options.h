// The options of a search, which its own command and `slurm` both read.
#pragma once

#include "app/options/area_options.h"
#include "app/options/run_options.h"
#include "app/options/world_options.h"

namespace slime {

class SearchOptions {
public:
    virtual ~SearchOptions() = default;

    virtual void addTo(const Command& command) = 0;
    // Reads the input. If that turns out long, the context's GPUs start meanwhile.
    SearchRequest request(Context* context = nullptr) const;
    virtual bool saysWhere() const { return area.ways() != 0 || world_.namesWorld() || seeds_; }
    // It runs until its time is up.
    virtual bool isOpenEnded() const { return false; }

    CommonOptions common;
    AreaOptions area;
    ResultOptions result;
    TypedRunOptions run;

protected:
    void addWorldOptions(const Command& command);
    // Without its SearchSettings.
    virtual SearchRequest question() const = 0;

private:
    std::vector<u64> readSeeds(const std::string& path, CommonOptions reader) const;

    WorldOptions world_;
    Typed seeds_;
};

}  // namespace slime
