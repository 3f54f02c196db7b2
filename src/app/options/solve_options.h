// The options of `solve`.
#pragma once

#include "app/options/search_options.h"

namespace slime {

class SolveOptions final : public SearchOptions {
public:
    void addTo(const Command& command, CommonOptions& common) override;
    TaskMaker readTask(const CommonOptions& common) const override;
    bool saysWhere() const override { return SearchOptions::saysWhere() || nearest; }

    Typed nearest;
    Typed limit;
    bool count = false;
    bool rotate = false;
    bool mirror = false;

private:
    TaskMaker readScanTask(const CommonOptions& common) const;
};

}  // namespace slime
