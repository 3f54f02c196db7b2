// The options of `clusters`.
#pragma once

#include "app/options/search_options.h"

namespace slime {

class ClusterOptions final : public SearchOptions {
public:
    void addTo(const Command& command) override;

private:
    SearchRequest question() const override;

    Typed top_;
    bool rectangles_ = false;
};

}  // namespace slime
