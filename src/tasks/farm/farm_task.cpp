#include "tasks/farm/farm_task.h"

#include <utility>

#include "search/scan/bedrock_table.h"
#include "tasks/common/idle_worker.h"
#include "tasks/common/where_identity.h"
#include "tasks/farm/band_searcher.h"
#include "tasks/farm/known_farms.h"

namespace slime {
namespace {

class FarmWorker final : public Worker {
public:
    FarmWorker(Device& device, const FarmQuery& query, const ScoreTables& tables,
               const FarmPlan& plan, FarmTotals& totals)
        : plan_(plan),
          totals_(totals),
          bands_(query.where),
          engine_(device, query.rules, tables),
          searcher_(engine_, query, totals.board),
          check_(device, [&] { return findsKnownFarms(device, searcher_.kernelNow()); }) {}

    size_t unitsWanted() const override {
        return searcher_.stripsWanted() / plan_.layout.stripsPerUnit;
    }

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        if (!std::exchange(hasScouted_, true)) searcher_.scout(stop);
        const auto onWork = [&](double sites) {
            check_.runIfDue();
            totals_.lastKernel = searcher_.kernelNow();
            outbox.post(sites, 0, [](UnitSink& /*sink*/) {});
        };
        const auto take = [&](SearchedBands searched) {
            totals_.searchMs += searched.ms;
            const size_t bytes = searched.sites.size() * sizeof(FoundSite);
            outbox.post(0, bytes, [this, searched = std::move(searched)](UnitSink& sink) {
                write(searched, sink);
            });
        };
        if (std::ranges::all_of(plan_.stripsOf(units), [&](Span strips) {
                return searcher_.search(strips, stop, onWork, take);
            }))
            return true;
        outbox.post(0, 0, [this](UnitSink& sink) { sink.cutShort(tally_); });
        return false;
    }

private:
    // Off the device's thread. Each unit ends with its last strip.
    void write(const SearchedBands& searched, UnitSink& sink) {
        const StripLayout& layout = plan_.layout;
        auto next = searched.sites.begin();
        for (u64 strip = searched.strips.first;
             strip < searched.strips.first + searched.strips.count; ++strip) {
            for (; next != searched.sites.end() && next->strip == strip; ++next, ++tally_.matches)
                addSiteRow(sink, next->site);
            if (searched.isCutShort) return;
            const u64 band = strip % layout.stripsPerWorld;
            tally_.positions += bands_.sitesBefore(band + 1) - bands_.sitesBefore(band);
            milliseconds_ += searched.ms / double(searched.strips.count);
            if (strip + 1 != layout.strips() && (strip + 1) % layout.stripsPerUnit != 0) continue;
            tally_.microseconds = u64(1000 * std::exchange(milliseconds_, 0));
            sink.endUnit(u32(strip / layout.stripsPerUnit), std::exchange(tally_, {}));
        }
    }

    const FarmPlan& plan_;
    FarmTotals& totals_;
    Bands bands_;
    FarmEngine engine_;
    BandSearcher searcher_;
    SelfCheck check_;
    bool hasScouted_ = false;
    Tally tally_;
    double milliseconds_ = 0;
};

// Run directories depend on these figures.
StripLayout layoutOf(const FarmQuery& query) {
    const u64 bands = Bands(query.where).count();
    const double secondsPerSite = query.where.region() != nullptr ? 1e-9 : 2e-6;
    return StripLayout::of(query.seeds.size(), bands,
                           secondsPerSite * double(query.where.size()) / double(bands),
                           query.seeds.size() * query.where.size());
}

}  // namespace

FarmTask::FarmTask(Devices devices, const FarmQuery& query, std::string where)
    : FarmTask(std::move(devices), query, std::move(where), layoutOf(query)) {}

FarmTask::FarmTask(Devices devices, FarmQuery query, std::string where, StripLayout layout)
    : DeviceTask(std::move(devices),
                 {.pattern = "", .patternName = "", .where = std::move(where), .remedy = ""}),
      query_(std::move(query)),
      tables_(ScoreTables::of(query_.rules.score())),
      plan_(layout, query_.rules),
      totals_{Leaderboard(query_.rules.ranking)} {
    plan_.listingThreads = hostThreads();
    if (query_.kernel != nullptr && !takesScore(*query_.kernel, *tables_))
        fail("the kernel {} takes masks of up to 17x17, and no --fewest", query_.kernel->name);
}

std::unique_ptr<Worker> FarmTask::worker(Device& device) {
    if (!isOutOfReach())
        return std::make_unique<FarmWorker>(device, query_, *tables_, plan_, totals_);
    const auto sitesBefore = [this](u64 strip) {
        const u64 perWorld = plan_.layout.stripsPerWorld;
        return strip / perWorld * query_.where.size() +
               Bands(query_.where).sitesBefore(strip % perWorld);
    };
    return std::make_unique<IdleWorker>([this, sitesBefore](u32 unit) {
        const Span strips = plan_.stripsOf(unit, unit);
        return Tally{sitesBefore(strips.first + strips.count) - sitesBefore(strips.first)};
    });
}

Manifest FarmTask::manifestOf(std::string task, bool rowsVary) const {
    const std::string where = identityOf(query_.where);
    Manifest manifest;
    manifest.add("task", std::move(task))
        .add("query", fmt::format("{} in {}, in {}", query_.rules.describe(), where,
                                  nameOfWorlds(query_.seeds, query_.rules.rule)))
        .add("where", where);
    query_.rules.addTo(manifest);
    manifest.add("rows_vary", rowsVary);
    plan_.addLayoutTo(manifest, query_.seeds);
    return manifest;
}

// Over the search, since it starts low and a farm has many good sites.
u32 FarmTask::expectedCutoff() const {
    constexpr double kSitesForRow = 40;
    const Ranking& ranking = query_.rules.ranking;
    return std::max(ranking.leastScore,
                    ranking.top == 0 ? 0 : scoreReachedBy(kSitesForRow * double(ranking.top)));
}

const Kernel* FarmTask::expectedKernel() const {
    return farmKernelFor(query_, *tables_, expectedCutoff(), firstDevice().info().hardware);
}

void FarmTask::refuseIfTooLong() const {
    const Ranking& ranking = query_.rules.ranking;
    const double reaching = sitesReaching(ranking.leastScore);
    if (reaching <= kMaxHeldSites || ranking.top != 0) return;
    fail(
        "about {} sites are expected to reach that score, and at most {} are compared: add "
        "--top N, or take --at-least {} or more",
        roughly(reaching), withCommas(kMaxHeldSites), scoreReachedBy(kMaxHeldSites) + 1);
}

// Sites that reach the cutoff lie in clusters, and share most of their slime chunks.
double FarmTask::secondsForBiomes() const {
    constexpr double kSecondsPerChunk = 4e-5;
    constexpr double kSecondsPerSite = 5e-6;
    if (!query_.rules.biomes || !query_.rules.biomes->mayLoseBlocks()) return 0;
    const double sites = sitesReaching(expectedCutoff());
    const double chunks =
        query_.where.region() != nullptr ? std::min(4 * sites, query_.sites() / 10) : 25 * sites;
    return (chunks * kSecondsPerChunk + sites * kSecondsPerSite) / hostThreads();
}

double FarmTask::secondsWithoutSample() const {
    constexpr double kSecondsToPlace = 1.5e-5;
    const double forKeys = query_.rules.rule.isBedrock() ? bedrockSecondsFor(query_.sites()) : 0;
    const double sweep = (query_.sites() * secondsPerSite(*expectedKernel(), *tables_) + forKeys) /
                         firstDevice().info().worthInCores;
    return sweep + sitesReaching(expectedCutoff()) * kSecondsToPlace / hostThreads() +
           secondsForBiomes();
}

bool FarmTask::mayTakeLong() const { return !isOutOfReach() && secondsWithoutSample() > 10; }

// Some real batches, which start from the cutoff that most of the search will have.
double FarmTask::forecastSeconds() {
    constexpr double kSampleSeconds = 0.3;
    if (isOutOfReach()) return 0;
    if (query_.rules.rule.isBedrock()) return secondsWithoutSample() / deviceCount();
    Ranking ranking = query_.rules.ranking;
    ranking.leastScore = expectedCutoff();
    Leaderboard board(ranking);
    FarmEngine engine(firstDevice(), query_.rules.withoutBiomes(), *tables_);
    BandSearcher searcher(engine, query_, board);
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    const Stopwatch watch;
    double sites = 0;
    searcher.search(
        {0, query_.seeds.size() * Bands(query_.where).count()}, stop,
        [&](double more) { sites += more; }, [](const SearchedBands& /*searched*/) {});
    // At a low cutoff, placing the sites of the first batch outlasts the sample.
    if (sites == 0) return secondsWithoutSample();
    return watch.ms() / 1000 * query_.sites() / sites / deviceCount() + secondsForBiomes();
}

std::string FarmTask::describeForecast(double seconds) const {
    const FarmRules& rules = query_.rules;
    const u32 best = scoreReachedBy(1);
    return fmt::format(
        "sites: {}\nworlds: {}\nexpected best: {} {}\nexpected time: {}\nkernel: {}\ndevice: {}\n",
        query_.where.size(), query_.seeds.size(),
        rules.by == ScoreBy::fewest ? rules.score().mask.slime().size() - best : best, rules.unit(),
        duration(seconds), expectedKernel()->name, deviceName());
}

std::string FarmTask::describe(const Tally& done, bool isWhole) const {
    return fmt::format("{} {} {}, in {}, for {} on {}",
                       isWhole ? "Searched" : "Finished " + withCommas(done.positions) + " of",
                       counted(plan_.positions, "site", "sites"), wording_.where,
                       nameOfWorlds(query_.seeds, query_.rules.rule), query_.rules.describe(),
                       deviceName());
}

std::string FarmTask::advice() {
    if (isOutOfReach())
        return fmt::format("Note: no site can have more than {} {}.",
                           withCommas(tables_->highestScore()), query_.rules.unit());
    if (sitesReaching(query_.rules.ranking.leastScore) >= 0.5) return "";
    return fmt::format("Note: that score cannot be expected here. The best will be about {} {}.",
                       withCommas(scoreReachedBy(1)), query_.rules.unit());
}

void FarmTask::addStatistics(Json& json) const {
    const Kernel* kernel = totals_.lastKernel;
    json.update({{"backend", firstDevice().info().backend},
                 {"device", deviceName()},
                 {"kernel", (kernel != nullptr ? kernel : expectedKernel())->name},
                 {"search_ms", totals_.searchMs.load()},
                 {"worlds", query_.seeds.size()}});
}

}  // namespace slime
