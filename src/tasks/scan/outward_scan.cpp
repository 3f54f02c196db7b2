#include "tasks/scan/outward_scan.h"

#include <numbers>
#include <numeric>

namespace slime {
namespace {

// A box of the region's bounds, with every position up to some distance in it.
class OuterBox {
public:
    OuterBox(const ScanQuery& query, double depth) : query_(&query), depth_(depth) {
        const Nearest& nearest = query.nearest;
        const Outline& bounds = query.where.region()->outline();
        const Position entry = nearest.nearestInBounds(bounds);
        reach = squared(i64(std::sqrt(double(nearest.distanceTo(entry))) + depth) + 2);
        const auto rangeAlong = [&](i64 center, i64 otherGap, i64 first, i64 last) {
            const i64 half = i64(std::sqrt(double(reach - squared(otherGap)))) + 1;
            return std::pair(i32(std::max(center - half, first)),
                             i32(std::min(center + half, last)));
        };
        const auto [west, east] = rangeAlong(nearest.center.x, i64{entry.z} - nearest.center.z,
                                             bounds.northWest.x, bounds.southEast.x);
        const auto [north, south] = rangeAlong(nearest.center.z, i64{entry.x} - nearest.center.x,
                                               bounds.northWest.z, bounds.southEast.z);
        outline = {{west, north}, {east, south}};
        isEverything =
            outline.northWest == bounds.northWest && outline.southEast == bounds.southEast;
    }

    // One in which this share of the matches that are wanted can be expected.
    static OuterBox expectedToHold(const ScanQuery& query, double share) {
        const double area =
            share * double(query.nearest.count) / std::max(query.forms.chanceInOneWorld(), 1e-30);
        return {query, std::min(std::sqrt(area / std::numbers::pi), double(4 * kLongestScanSide))};
    }

    Strips stripsOf(Outline part) const {
        return {*query_, Where(Region::between(part.northWest, part.southEast)), false};
    }
    double secondsFor(Outline part) const {
        const Strips strips = stripsOf(part);
        return strips.seconds() * strips.count();
    }

    // Past one tile a larger box costs little more, and the steps lengthen.
    OuterBox next() const {
        OuterBox larger = *this;
        do {
            larger = {*query_, 1.25 * larger.depth_ + 8};
        } while (!larger.isEverything && secondsFor(larger.outline) < 1.5 * secondsFor(outline));
        return larger;
    }

    // The rim around a smaller box, unless the whole is quicker.
    std::vector<Outline> partsBeyond(const Outline& inner) const {
        const auto [west, north] = outline.northWest;
        const auto [east, south] = outline.southEast;
        const auto [innerWest, innerNorth] = inner.northWest;
        const auto [innerEast, innerSouth] = inner.southEast;
        std::vector<Outline> rim;
        if (north < innerNorth) rim.push_back({{west, north}, {east, innerNorth - 1}});
        if (south > innerSouth) rim.push_back({{west, innerSouth + 1}, {east, south}});
        if (west < innerWest) rim.push_back({{west, innerNorth}, {innerWest - 1, innerSouth}});
        if (east > innerEast) rim.push_back({{innerEast + 1, innerNorth}, {east, innerSouth}});
        double seconds = 0;
        for (const Outline& part : rim) seconds += secondsFor(part);
        return seconds < secondsFor(outline) ? rim : std::vector{outline};
    }

    Outline outline;
    SquaredDistance reach;
    bool isEverything;

private:
    const ScanQuery* query_;
    double depth_;
};

class OutwardScan {
public:
    OutwardScan(StripScanner& scanner, const ScanQuery& query, std::span<const u64> seeds,
                const Stop& stop, const std::function<void(double)>& onBatch)
        : scanner_(scanner),
          query_(query),
          nearest_(query.nearest),
          seeds_(seeds),
          stop_(stop),
          onBatch_(onBatch),
          worlds_(seeds.size()),
          pending_(seeds.size()) {
        std::iota(pending_.begin(), pending_.end(), 0);
    }

    std::vector<NearestInWorld> run() {
        if (query_.where.region() == nullptr) {
            if (scan(Strips(query_, query_.where, false), std::nullopt)) settle(std::nullopt);
        } else {
            scanBoxes();
        }
        for (const u32 world : pending_) {
            std::erase_if(worlds_[world].matches, [&](const ScanMatch& match) {
                return !proven_ || nearest_.distanceTo(match.at) > *proven_;
            });
            keepNearest(worlds_[world].matches);
        }
        return std::move(worlds_);
    }

private:
    void scanBoxes() {
        std::optional<Outline> inner;
        for (OuterBox box = firstBox();; box = box.next()) {
            for (const Outline& part : inner ? box.partsBeyond(*inner) : std::vector{box.outline})
                if (!scan(box.stripsOf(part), inner)) return;
            settle(box.isEverything ? std::nullopt : std::optional(box.reach));
            if (pending_.empty()) return;
            inner = box.outline;
        }
    }

    // Small enough for a stopped run to have proven something.
    OuterBox firstBox() const {
        double share = 0.25;
        const auto seconds = [&](const OuterBox& box) { return box.secondsFor(box.outline); };
        while (share > 1e-30 && seconds(OuterBox::expectedToHold(query_, share)) >
                                    std::max(scanner_.batchSeconds(), 10.0))
            share /= 4;
        return OuterBox::expectedToHold(query_, share);
    }

    // The matches inside `known` have been taken before.
    bool scan(const Strips& strips, std::optional<Outline> known) {
        std::vector<u64> seeds(pending_.size());
        std::ranges::transform(pending_, seeds.begin(), [&](u32 world) { return seeds_[world]; });
        const Region* region = query_.where.region();
        return scanner_.scan(
            seeds, strips, {0, seeds.size() * strips.count()}, stop_,
            [&](const ScannedStrips& scanned) {
                for (const ScanMatch& match : scanned.matches) {
                    if ((known && known->contains(match.at)) ||
                        (region != nullptr && !region->outline().contains(match.at)))
                        continue;
                    std::vector<ScanMatch>& matches =
                        worlds_[pending_[match.strip / strips.count()]].matches;
                    matches.push_back(match);
                    if (matches.size() > 2 * nearest_.count * query_.forms.count() + 64)
                        keepNearest(matches);
                }
                onBatch_(double(scanned.strips.count) * strips.seconds());
            });
    }

    // Everything within `reach` has been scanned, or else everything.
    void settle(std::optional<SquaredDistance> reach) {
        proven_ = reach;
        std::erase_if(pending_, [&](u32 index) {
            NearestInWorld& world = worlds_[index];
            const bool hasEnough = keepNearest(world.matches);
            world.isDone =
                !reach || (hasEnough && nearest_.distanceTo(world.matches.back().at) <= *reach);
            return world.isDone;
        });
    }

    // Says whether there are as many positions as are wanted.
    bool keepNearest(std::vector<ScanMatch>& matches) const {
        std::ranges::sort(matches, {}, [&](const ScanMatch& match) {
            return std::pair(nearest_.rankOf(match.at), match.form);
        });
        u64 positions = 0;
        for (size_t i = 0; i < matches.size(); ++i)
            if ((i == 0 || matches[i].at != matches[i - 1].at) && ++positions > nearest_.count)
                matches.resize(i);
        return positions >= nearest_.count;
    }

    StripScanner& scanner_;
    const ScanQuery& query_;
    Nearest nearest_;
    std::span<const u64> seeds_;
    const Stop& stop_;
    const std::function<void(double)>& onBatch_;
    std::vector<NearestInWorld> worlds_;
    std::vector<u32> pending_;
    std::optional<SquaredDistance> proven_;
};

}  // namespace

double outwardSeconds(const ScanQuery& query) {
    if (query.where.region() == nullptr) {
        const Strips strips(query, query.where, false);
        return strips.seconds() * strips.count();
    }
    const OuterBox box = OuterBox::expectedToHold(query, 1.5);
    return box.secondsFor(box.outline);
}

std::vector<NearestInWorld> scanOutward(StripScanner& scanner, const ScanQuery& query,
                                        std::span<const u64> seeds, const Stop& stop,
                                        const std::function<void(double seconds)>& onBatch) {
    return OutwardScan(scanner, query, seeds, stop, onBatch).run();
}

}  // namespace slime
