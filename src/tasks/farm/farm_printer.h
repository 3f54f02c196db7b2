// The formats of `farm`. Its rows are `site SEED X Z SCORE`.
#pragma once

#include "run/plan.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

void addSiteRow(RowSink& sink, const Site& site);

// The list decides which sites are printed.
std::unique_ptr<Printer> farmPrinter(const ResultStyle& style, const FarmRules& rules,
                                     std::unique_ptr<SiteList> list, Output& output);

}  // namespace slime
