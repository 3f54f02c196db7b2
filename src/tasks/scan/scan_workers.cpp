#include "tasks/scan/scan_workers.h"

#include <utility>

#include "tasks/scan/known_scans.h"
#include "tasks/scan/outward_scan.h"

namespace slime {
namespace {

// Runs off the device's thread. It takes one worker's strips in order, and ends each unit with its
// last.
class StripWriter {
public:
    StripWriter(const ScanQuery& query, const StripLayout& layout, ScanTotals& totals)
        : query_(query), layout_(layout), totals_(totals) {}

    // These two return false at the limit, and have then cut the unit short.
    bool addMatches(u64 strip, std::span<const ScanMatch> matches, UnitSink& sink, Stop& stop) {
        const u64 seed = seedOf(strip);
        for (const ScanMatch& match : matches) {
            if (isFull()) return stopAtLimit(sink, stop);
            requireMatch(query_.forms.all[match.form].pattern, query_.rule, seed, match.at);
            sink.add({"match", std::array<i64, 4>{i64(seed), match.at.x, match.at.z, match.form}});
            ++tally_.matches;
            ++totals_.written;
        }
        return true;
    }

    bool endStrip(u64 strip, u64 positions, double ms, UnitSink& sink, Stop& stop) {
        tally_.positions += positions;
        milliseconds_ += ms;
        const bool isLast = strip + 1 == layout_.strips();
        if (isFull() && !isLast) return stopAtLimit(sink, stop);
        if (isLast || (strip + 1) % layout_.stripsPerUnit == 0) {
            tally_.microseconds = u64(1000 * std::exchange(milliseconds_, 0));
            sink.endUnit(u32(strip / layout_.stripsPerUnit), std::exchange(tally_, {}));
        }
        return true;
    }

    void addTotal(u64 strip, u64 matches, UnitSink& sink) {
        sink.add({"total", std::array{i64(seedOf(strip)), i64(matches)}});
        tally_.matches += matches;
    }

    void cutShort(UnitSink& sink) const { sink.cutShort(tally_); }

private:
    u64 seedOf(u64 strip) const { return query_.seeds[strip / layout_.stripsPerWorld]; }
    bool isFull() const { return totals_.written == query_.limit; }

    bool stopAtLimit(UnitSink& sink, Stop& stop) const {
        stop.request(Stop::Cause::limit);
        cutShort(sink);
        return false;
    }

    const ScanQuery& query_;
    const StripLayout& layout_;
    ScanTotals& totals_;
    Tally tally_;
    double milliseconds_ = 0;
};

class ScanWorker : public Worker {
public:
    ScanWorker(Device& device, const ScanQuery& query, const Strips& strips, const ScanPlan& plan,
               ScanTotals& totals)
        : query_(query),
          strips_(strips),
          plan_(plan),
          totals_(totals),
          scanner_(device, query),
          writer_(query, plan.layout, totals),
          check_(device, [&] { return scansKnownCases(device, strips.kernel()); }) {}

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) final {
        if (std::ranges::all_of(plan_.stripsOf(units),
                                [&](Span strips) { return scan(strips, outbox, stop); }))
            return true;
        outbox.post(0, 0, [this](UnitSink& sink) { writer_.cutShort(sink); });
        return false;
    }

protected:
    virtual bool scan(Span strips, Outbox& outbox, Stop& stop) = 0;

    const ScanQuery& query_;
    const Strips& strips_;
    const ScanPlan& plan_;
    ScanTotals& totals_;
    StripScanner scanner_;
    StripWriter writer_;
    SelfCheck check_;
};

class AreaWorker final : public ScanWorker {
public:
    using ScanWorker::ScanWorker;

    size_t unitsWanted() const override {
        return scanner_.stripsWanted(strips_) / plan_.layout.stripsPerUnit;
    }

private:
    bool scan(Span strips, Outbox& outbox, Stop& stop) override {
        return scanner_.scan(query_.seeds, strips_, strips, stop, [&](ScannedStrips scanned) {
            check_.runIfDue();
            totals_.searchMs += scanned.ms;
            const double positions =
                double(scanned.strips.count) * double(query_.where.size()) / strips_.count();
            const size_t bytes =
                scanned.matches.size() * sizeof(ScanMatch) + scanned.counts.size() * sizeof(u64);
            outbox.post(positions, bytes,
                        [this, &stop, scanned = std::move(scanned)](UnitSink& sink) mutable {
                            write(scanned, sink, stop);
                        });
        });
    }

    void write(ScannedStrips& scanned, UnitSink& sink, Stop& stop) {
        std::ranges::sort(scanned.matches, {}, &ScanMatch::order);
        auto next = scanned.matches.begin();
        for (u64 i = 0; i < scanned.strips.count; ++i) {
            const u64 strip = scanned.strips.first + i;
            const auto end = std::find_if(next, scanned.matches.end(), [&](const ScanMatch& match) {
                return match.strip != strip;
            });
            if (query_.counts) writer_.addTotal(strip, scanned.counts[i], sink);
            if (!writer_.addMatches(strip, {std::exchange(next, end), end}, sink, stop) ||
                !writer_.endStrip(strip, strips_.positionsIn(u32(strip % strips_.count())),
                                  scanned.ms / double(scanned.strips.count), sink, stop))
                return;
        }
    }
};

class OutwardWorker final : public ScanWorker {
public:
    using ScanWorker::ScanWorker;

    size_t unitsWanted() const override {
        const double fitMemory = 1e6 / double(query_.nearest.count + 16);
        return size_t(std::min(scanner_.batchSeconds() / seconds_, fitMemory)) /
               plan_.layout.stripsPerUnit;
    }

private:
    bool scan(Span span, Outbox& outbox, Stop& stop) override {
        const Stopwatch watch;
        // Progress goes by the model, which a world may outlast.
        auto unreported = double(span.count);
        std::vector<NearestInWorld> worlds =
            scanOutward(scanner_, query_, std::span(query_.seeds).subspan(span.first, span.count),
                        stop, [&](double work) {
                            check_.runIfDue();
                            const double progress = std::min(work / seconds_, 0.5 * unreported);
                            unreported -= progress;
                            outbox.post(progress, 0, [](UnitSink& /*sink*/) {});
                        });
        totals_.searchMs += watch.ms();
        const bool isDone = std::ranges::all_of(worlds, &NearestInWorld::isDone);
        const size_t bytes = worlds.size() * query_.nearest.count * sizeof(ScanMatch);
        outbox.post(
            unreported, bytes,
            [this, &stop, span, ms = watch.ms(), worlds = std::move(worlds)](UnitSink& sink) {
                for (u64 i = 0; i < span.count; ++i)
                    if (!writer_.addMatches(span.first + i, worlds[i].matches, sink, stop) ||
                        !worlds[i].isDone ||
                        !writer_.endStrip(span.first + i, 1, ms / double(span.count), sink, stop))
                        return;
            });
        return isDone;
    }

    double seconds_ = outwardSeconds(query_);
};

}  // namespace

std::unique_ptr<Worker> makeScanWorker(Device& device, const ScanQuery& query, const Strips& strips,
                                       const ScanPlan& plan, ScanTotals& totals) {
    if (query.nearest) return std::make_unique<OutwardWorker>(device, query, strips, plan, totals);
    return std::make_unique<AreaWorker>(device, query, strips, plan, totals);
}

}  // namespace slime
