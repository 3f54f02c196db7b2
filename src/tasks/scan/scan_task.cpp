#include "tasks/scan/scan_task.h"

#include "tasks/common/advice.h"
#include "tasks/common/where_identity.h"
#include "tasks/scan/outward_scan.h"
#include "tasks/scan/scan_workers.h"

namespace slime {
namespace {

ScanPlan planFor(const ScanQuery& query, const Strips& strips) {
    const u64 worlds = query.seeds.size();
    const ScanColumns columns{MatchColumns::of(query.counts, query.forms, query.nearest),
                              strips.haveCopies() && !query.nearest};
    if (!query.nearest)
        return {StripLayout::of(worlds, strips.count(), strips.plannedSeconds(),
                                worlds * query.where.size()),
                columns, false};
    const double seconds = outwardSeconds({{}, query.forms, query.where, false, {}, query.nearest});
    return {StripLayout::of(worlds, 1, seconds, worlds), columns, true};
}

}  // namespace

double expectedMatches(const ScanQuery& query) {
    const double each = query.forms.chanceInOneWorld() * double(query.where.size());
    return (query.nearest ? std::min(each, double(query.nearest.count)) : each) *
           double(query.seeds.size());
}

double modelledCoreSeconds(const ScanQuery& query) {
    const Strips strips(query, query.where, query.limit && !query.nearest);
    const double each = query.nearest ? outwardSeconds(query) : strips.seconds() * strips.count();
    const double share =
        query.limit ? std::min(1.0, double(*query.limit) / std::max(expectedMatches(query), 1.0))
                    : 1;
    return each * double(query.seeds.size()) * share;
}

ScanTask::ScanTask(Devices devices, ScanQuery query, Wording wording)
    : DeviceTask(std::move(devices), std::move(wording)),
      query_(std::move(query)),
      strips_(query_, query_.where, query_.limit && !query_.nearest),
      plan_(planFor(query_, strips_)) {}

std::unique_ptr<Worker> ScanTask::worker(Device& device) {
    return makeScanWorker(device, query_, strips_, plan_, totals_);
}

Manifest ScanTask::manifest() const {
    const std::string where = identityOf(query_.where);
    Manifest manifest = startManifest("scan", query_.counts ? "counts" : "matches",
                                      where + ", in " + nameOfWorlds(query_.seeds, query_.rule),
                                      query_.forms, query_.nearest, query_.rule);
    plan_.addTo(manifest.add("pattern", wording_.pattern).add("where", where));
    plan_.addLayoutTo(manifest, query_.seeds);
    return manifest;
}

bool ScanTask::mayTakeLong() const {
    return modelledCoreSeconds(query_) / firstDevice().info().worthInCores > 10;
}

// The model is scaled by the time of some real batches. In Bedrock edition they would say little,
// since the search quickens as it goes.
double ScanTask::forecastSeconds() {
    constexpr double kSampleSeconds = 0.3;
    if (query_.rule.isBedrock())
        return modelledCoreSeconds(query_) / firstDevice().info().worthInCores / deviceCount();
    StripScanner scanner(firstDevice(), query_);
    double modelled = 1e-9;
    double seconds = 0;
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    const Stopwatch watch;
    const auto add = [&](double work) {
        modelled += work;
        seconds = watch.ms() / 1000;
    };
    if (query_.nearest) {
        const auto worlds = size_t(std::clamp(scanner.batchSeconds() / outwardSeconds(query_), 1.0,
                                              double(query_.seeds.size())));
        scanOutward(scanner, query_, std::span(query_.seeds).first(worlds), stop, add);
    } else {
        scanner.scan(query_.seeds, strips_, {0, plan_.layout.strips()}, stop,
                     [&](const ScannedStrips& scanned) {
                         add(double(scanned.strips.count) * strips_.seconds());
                     });
    }
    return modelledCoreSeconds(query_) * seconds / modelled / deviceCount();
}

std::string ScanTask::describeForecast(double seconds) const {
    return fmt::format(
        "positions: {}\nworlds: {}\nexpected matches: {}\nexpected time: {}\nkernel: {}\ndevice: "
        "{}\n",
        query_.where.size(), query_.seeds.size(), roughly(expectedMatches(query_)),
        duration(seconds), strips_.kernel()->name, deviceName());
}

std::string ScanTask::describe(const Tally& done, bool isWhole) const {
    if (query_.nearest)
        return describeOutward(query_.nearest,
                               ", in " + nameOfWorlds(query_.seeds, query_.rule) + ',');
    return describeSearched(done, isWhole, ", in " + nameOfWorlds(query_.seeds, query_.rule) + ',');
}

std::string ScanTask::describeEnd(const Tally& written) const {
    if (query_.seeds.size() == 1) return "";
    return fmt::format(
        " at seed {}",
        i64(query_.seeds[written.positions / (plan_.positions / query_.seeds.size())]));
}

std::string ScanTask::advice() {
    const double chance = query_.forms.chanceInOneWorld();
    const bool someSeedMay = !query_.rule.isBedrock() && !query_.forms.first().slime().empty() &&
                             chance * double(kSeedMask) * 1e13 > 1;
    return adviceOnRarity(
        chance, double(query_.where.size()) * double(query_.seeds.size()),
        someSeedMay ? "another world: leave out the seed to search them all" : "");
}

void ScanTask::addStatistics(Json& json) const {
    json.update({{"backend", firstDevice().info().backend},
                 {"device", deviceName()},
                 {"kernel", strips_.kernel()->name},
                 {"search_ms", totals_.searchMs.load()},
                 {"worlds", query_.seeds.size()}});
}

}  // namespace slime
