// The options of `solve`.
#pragma once

#include "app/options/search_options.h"

namespace slime {

class SolveOptions final : public SearchOptions {
public:
    void addTo(const Command& command) override;
    bool saysWhere() const override { return SearchOptions::saysWhere() || nearest_; }

private:
    SearchRequest question() const override;

    Typed nearest_;
    Typed limit_;
    bool counts_ = false;
    bool rotate_ = false;
    bool mirror_ = false;
};

}  // namespace slime
