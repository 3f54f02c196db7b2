// The options of `farm`.
#pragma once

#include "app/options/search_options.h"
#include "tasks/farm/farm_query.h"

namespace slime {

class FarmOptions final : public SearchOptions {
public:
    void addTo(const Command& command, CommonOptions& common) override;
    TaskMaker readTask(const CommonOptions& common) const override;
    bool isOpenEnded() const override { return hunt_; }

    // With the name of its area.
    std::pair<FarmQuery, std::string> readQuery(const CommonOptions& common) const;
    TaskMaker taskFor(std::pair<FarmQuery, std::string> asked) const;

private:
    FarmRules readRules(const CommonOptions& common) const;

    Typed by_;
    Typed mask_;
    Typed height_;
    Typed top_;
    Typed atLeast_;
    Typed apart_;
    bool fewest_ = false;
    bool hunt_ = false;
};

}  // namespace slime
