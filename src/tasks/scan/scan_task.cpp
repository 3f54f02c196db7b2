#include "tasks/scan/scan_task.h"

#include "io/journal/checksum.h"
#include "tasks/advice.h"
#include "tasks/scan/outward_scan.h"
#include "tasks/scan/scan_workers.h"
#include "tasks/solve/solve_plan.h"

namespace slime {
namespace {

ScanLayout layoutOf(const ScanQuery& query, const Strips& strips) {
    const u64 worlds = query.seeds.size();
    ScanLayout layout{worlds,
                      strips.count(),
                      1,
                      worlds * query.where.size(),
                      query.counts,
                      bool(query.nearest),
                      strips.haveCopies(),
                      query.forms.names()};
    double seconds = strips.plannedSeconds();
    if (query.nearest) {
        seconds = outwardSeconds({{}, query.forms, query.where, false, {}, query.nearest});
        layout.stripsPerWorld = 1;
        layout.positions = worlds;
        layout.needsSorting = false;
    }
    constexpr double kMostStripsPerUnit = 4096;
    layout.stripsPerUnit =
        std::max(u64(std::clamp(kStripSeconds / seconds, 1.0, kMostStripsPerUnit)),
                 divideRoundingUp(layout.strips(), kMaxUnits));
    return layout;
}

}  // namespace

void refuseUnscannable(const ScanQuery& query) {
    const Region* region = query.where.region();
    if (region != nullptr && std::max(region->width(), region->height()) > kLongestScanSide)
        fail("with a seed, a region is at most {} chunks long, nine times the world",
             withCommas(kLongestScanSide));
    if (!query.nearest && double(query.seeds.size()) * double(query.where.size()) > 9e18)
        fail("that is more than 9e18 positions in all: take fewer seeds or a smaller area");
    if (query.kernel == nullptr) return;
    if (query.kernel->needsRegion() && region == nullptr)
        fail("the kernel {} takes regions only", query.kernel->name);
    if (!takesPattern(*query.kernel, query.forms.first()))
        fail("the kernel {} needs a slime cell", query.kernel->name);
}

ScanTask::ScanTask(Devices devices, ScanQuery query, Wording wording)
    : DeviceTask(std::move(devices), std::move(wording)),
      query_(std::move(query)),
      strips_(query_, query_.where, query_.limit && !query_.nearest),
      plan_(layoutOf(query_, strips_)) {}

std::unique_ptr<Worker> ScanTask::worker(Device& device) {
    return makeScanWorker(device, query_, strips_, plan_, totals_);
}

Manifest ScanTask::manifest() const {
    u64 checksum = kEmptyChecksum;
    for (const u64 seed : query_.seeds)
        checksum = checksumOf(std::to_string(i64(seed)) + '\n', checksum);
    const std::string worlds =
        query_.seeds.size() == 1 ? worldsName()
                                 : fmt::format("{} with the hash {:016x}", worldsName(), checksum);
    Manifest manifest =
        startManifest("scan", query_.counts ? "counts" : "matches",
                      identityOf(query_.where) + ", in " + worlds, query_.forms, query_.nearest);
    manifest.add("pattern", wording_.pattern).add("where", identityOf(query_.where));
    plan_.addTo(manifest.add("seeds", fmt::format("{:016x}", checksum)));
    return manifest;
}

double ScanTask::expectedMatches() const {
    const double each = query_.forms.chanceInOneWorld() * double(query_.where.size());
    return (query_.nearest ? std::min(each, double(query_.nearest.count)) : each) *
           double(query_.seeds.size());
}

double ScanTask::modelledSeconds() const {
    const double each =
        query_.nearest ? outwardSeconds(query_) : strips_.seconds() * strips_.count();
    const double share =
        query_.limit ? std::min(1.0, double(*query_.limit) / std::max(expectedMatches(), 1.0)) : 1;
    return each * double(query_.seeds.size()) * share;
}

bool ScanTask::mayTakeLong() const {
    return modelledSeconds() / firstDevice().info().worthInCores > 10;
}

// The model is scaled by the time of some real batches.
double ScanTask::forecastSeconds() {
    constexpr double kSampleSeconds = 0.3;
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
    return modelledSeconds() * seconds / modelled / deviceCount();
}

std::string ScanTask::describeForecast(double seconds) const {
    return fmt::format(
        "positions: {}\nworlds: {}\nexpected matches: {}\nexpected time: {}\nkernel: {}\ndevice: "
        "{}\n",
        query_.where.size(), query_.seeds.size(), roughly(expectedMatches()), duration(seconds),
        strips_.kernel()->name, deviceName());
}

std::string ScanTask::worldsName() const {
    if (query_.seeds.size() == 1)
        return fmt::format("the world of seed {}", i64(query_.seeds.front()));
    return withCommas(query_.seeds.size()) + " worlds";
}

std::string ScanTask::describe(const Tally& done, bool isWhole) const {
    if (query_.nearest) return describeOutward(query_.nearest, ", in " + worldsName() + ',');
    return describeSearched(done, isWhole, ", in " + worldsName() + ',');
}

std::string ScanTask::describeEnd(const Tally& written) const {
    if (query_.seeds.size() == 1) return "";
    return fmt::format(
        " at seed {}",
        i64(query_.seeds[written.positions / (plan_.positions / query_.seeds.size())]));
}

std::string ScanTask::advice() {
    const double chance = query_.forms.chanceInOneWorld();
    const bool someSeedMay =
        !query_.forms.first().slime().empty() && chance * double(kSeedMask) * 1e13 > 1;
    return adviceOnRarity(
        chance, double(query_.where.size()) * double(query_.seeds.size()),
        someSeedMay ? "another world: leave out the seed to search them all" : "");
}

void ScanTask::addStatistics(JsonObject& json) const {
    json.add("backend", firstDevice().info().backend).add("device", deviceName());
    json.add("kernel", strips_.kernel()->name)
        .add("search_ms", totals_.searchMs)
        .add("worlds", query_.seeds.size());
}

}  // namespace slime
