// The options of `farm`.
#pragma once

#include "app/options/search_options.h"

namespace slime {

// How a site is scored. Other commands take these too.
struct ScoreOptions : TypedScore {
    void addMaskTo(const Command& command);
    // All the others.
    void addSpawningTo(const Command& command);
};

class FarmOptions final : public SearchOptions {
public:
    void addTo(const Command& command) override;
    bool isOpenEnded() const override { return hunt_; }

private:
    SearchRequest question() const override;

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
