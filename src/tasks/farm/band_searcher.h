// Searches strips of worlds on one device, in batches of a fraction of a second, and with a cutoff
// that rises as sites are found.
#pragma once

#include <functional>

#include "core/stop.h"
#include "core/thread_pool.h"
#include "tasks/common/batch_size.h"
#include "tasks/common/device_task.h"
#include "tasks/farm/bands.h"
#include "tasks/farm/farm_query.h"
#include "tasks/farm/recount.h"

namespace slime {

struct FoundSite {
    Site site;
    u64 strip;
};

struct SearchedBands {
    Span strips;
    // Each once, by strip.
    std::vector<FoundSite> sites;
    double ms;
    // Then it has only some of the sites, and nothing follows.
    bool isCutShort = false;
};

const Kernel* farmKernelFor(const FarmQuery& query, const ScoreTables& tables, u32 cutoff,
                            Hardware hardware);

// What all searches for one score on one device share.
struct FarmEngine {
    FarmEngine(Device& device, const FarmRules& rules, const ScoreTables& scoreTables)
        : info(device.info()),
          tables(scoreTables),
          finder(device.siteFinder(tables, rules.rule)),
          recounter(rules),
          pool(recounter.changesSites() ? hostThreadsFor(info) : 1) {}

    DeviceInfo info;
    const ScoreTables& tables;
    std::unique_ptr<SiteFinder> finder;
    Recounter recounter;
    ThreadPool pool;
};

class BandSearcher {
public:
    BandSearcher(FarmEngine& engine, const FarmQuery& query, Leaderboard& board);

    u64 stripsWanted() const;
    const Kernel* kernelNow() const {
        return farmKernelFor(query_, tables_, board_.cutoff().score, engine_.info.hardware);
    }

    // Gives the leaderboard a first cutoff, where it could not hold all sites until it had one.
    void scout(const Stop& stop);
    // `onWork` hears of the sites that each batch stands for. False if `stop` cut it short.
    bool search(Span strips, const Stop& stop, const std::function<void(double sites)>& onWork,
                const std::function<void(SearchedBands)>& take);

private:
    u64 stripOf(const FarmBatch& batch, Spot spot, u64 firstStrip) const;
    std::vector<FoundSite> place(const FarmBatch& batch, std::vector<ScoredSpot>& found,
                                 u64 firstStrip, const Stop& stop);
    Cutoff cutoffToTry(const FarmBatch& batch, double sitesForRow) const;
    // False if `stop` cut it short.
    bool runBatch(FarmBatch batch, SearchedBands& searched, const Stop& stop);

    FarmEngine& engine_;
    const FarmQuery& query_;
    const ScoreTables& tables_;
    Leaderboard& board_;
    Bands bands_;
    // In sites.
    BatchSize batch_;
};

// The modelled time of one core for a site, while the cutoff is high.
double secondsPerSite(const Kernel& kernel, const ScoreTables& tables);

}  // namespace slime
