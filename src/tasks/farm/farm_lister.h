// The result of `farm`. Its stored rows are `site SEED X Z SCORE`.
#pragma once

#include "run/driver.h"
#include "run/plan.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

void addSiteRow(RowSink& sink, const Site& site);
Site siteIn(const Row& row);
// Ends the unit with these rows, or cuts it short. Returns `isWhole`.
bool postSites(Outbox& outbox, u32 unit, std::vector<Site> sites, Tally tally, bool isWhole);

ResultHeading farmHeading(const FarmRules& rules);

// Which seeds the rows of a site have. A search of all seeds knows no biomes, so for it they are
// full seeds that lose no block: the first, or those that the game can roll.
enum class SeedsShown : u8 { searched, firstFull, rolled };

// These sites, in their order.
void listSites(const FarmRules& rules, std::span<const Site> sites, SeedsShown shown,
               ResultSink& rows);

// The list decides which sites are in the result.
std::unique_ptr<Lister> farmLister(const FarmRules& rules, std::unique_ptr<SiteList> list,
                                   SeedsShown shown, u32 threads, ResultSink& rows);

}  // namespace slime
