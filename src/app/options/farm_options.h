// The options of `farm`.
#pragma once

#include "app/options/search_options.h"

namespace slime {

// --mask and --height, which `verify` and `show` take too.
struct ScoreOptions {
    void addMaskTo(const Command& command);
    void addHeightTo(const Command& command);
    FarmScore parsed(std::optional<ScoreBy> by = {}) const;

    Typed mask;
    Typed height;
};

class FarmOptions final : public SearchOptions {
public:
    void addTo(const Command& command) override;
    SearchRequest request() const override;
    bool isOpenEnded() const override { return hunt_; }

private:
    ScoreOptions score_;
    Typed by_;
    Typed top_;
    Typed atLeast_;
    Typed apart_;
    bool fewest_ = false;
    bool hunt_ = false;
    bool perSeed_ = false;
};

}  // namespace slime
