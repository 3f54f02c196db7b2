// What may be wrong with one row of a list. Each check asks the reference alone.
#pragma once

#include "tasks/farm/farm_rules.h"
#include "tasks/verify/verify.h"

namespace slime {

using RuleOfRow = std::function<SlimeRule(const RowSettings&)>;
using FarmRulesOfRow = std::function<FarmRules(const RowSettings&)>;

RowCheck patternCheck(const ListedRows& listed, RuleOfRow ruleOf);
RowCheck farmCheck(const ListedRows& listed, FarmRulesOfRow rulesOf);

// For a list that names no pattern: the largest solid block at each row's position.
class SolidBlocks {
public:
    SolidBlocks(const ListedRows& listed, RuleOfRow ruleOf, const Stop& stop);

    bool anyHoldsUsualPattern() const { return anyHoldsUsual_; }
    // Of the commonest, such as "2x2". Nothing if that is less, and so no claim.
    std::optional<std::string> name() const;
    // A row is right if it has that one.
    RowCheck check() const;

private:
    std::vector<BlockSize> blocks_;
    BlockSize commonest_{};
    bool anyHoldsUsual_ = false;
};

}  // namespace slime
