#include "tasks/scan/scan_workers.h"

#include <utility>

#include "core/parallel.h"
#include "tasks/scan/known_scans.h"
#include "tasks/scan/outward_scan.h"

namespace slime {
namespace {

// Runs off the device's thread. It takes one worker's strips in order, and ends each unit with its
// last.
class StripWriter {
public:
    StripWriter(const ScanQuery& query, const StripLayout& layout, ScanTotals& totals, u32 threads)
        : query_(query), layout_(layout), totals_(totals), threads_(threads) {}

    void sort(std::span<ScanMatch> matches) const {
        sortInParallel(matches, threads_, [](const ScanMatch& match) { return match.order(); });
    }

    // Throws if the reference rejects one of those that are still wanted.
    template <class StripOf>
    void recheck(std::span<const ScanMatch> matches, StripOf stripOf) const {
        forEachInParallel(wantedOf(matches), threads_, [&](const ScanMatch& match) {
            requireMatch(query_.forms.all[match.form].pattern, query_.rule, seedOf(stripOf(match)),
                         match.at);
        });
    }

    // These two return false at the limit, and have then cut the unit short.
    bool addMatches(u64 strip, std::span<const ScanMatch> matches, UnitSink& sink, Stop& stop) {
        constexpr size_t kWidth = 4;
        constexpr size_t kRowsAtOnce = 1024;
        if (matches.empty()) return true;
        const std::span<const ScanMatch> wanted = wantedOf(matches);
        const auto seed = i64(seedOf(strip));
        std::array<i64, kRowsAtOnce * kWidth> numbers;
        for (std::span<const ScanMatch> left = wanted; !left.empty();) {
            const size_t rows = std::min(left.size(), kRowsAtOnce);
            for (size_t i = 0; i < rows; ++i)
                std::ranges::copy(
                    std::array<i64, kWidth>{seed, left[i].at.x, left[i].at.z, left[i].form},
                    &numbers[i * kWidth]);
            sink.addAll("match", std::span(numbers).first(rows * kWidth), kWidth);
            left = left.subspan(rows);
        }
        tally_.matches += wanted.size();
        totals_.written += wanted.size();
        return wanted.size() == matches.size() || stopAtLimit(sink, stop);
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

    std::span<const ScanMatch> wantedOf(std::span<const ScanMatch> matches) const {
        return matches.first(
            std::min(matches.size(), query_.limit.value_or(~u64{0}) - totals_.written));
    }

    bool stopAtLimit(UnitSink& sink, Stop& stop) const {
        stop.request(Stop::Cause::limit);
        cutShort(sink);
        return false;
    }

    const ScanQuery& query_;
    const StripLayout& layout_;
    ScanTotals& totals_;
    u32 threads_;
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
          writer_(query, plan.layout, totals, hostThreadsFor(device.info())),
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
        writer_.sort(scanned.matches);
        writer_.recheck(scanned.matches, [](const ScanMatch& match) { return match.strip; });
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
                for (u64 i = 0; i < span.count; ++i) {
                    writer_.recheck(worlds[i].matches,
                                    [&](const ScanMatch&) { return span.first + i; });
                    if (!writer_.addMatches(span.first + i, worlds[i].matches, sink, stop) ||
                        !worlds[i].isDone ||
                        !writer_.endStrip(span.first + i, 1, ms / double(span.count), sink, stop))
                        return;
                }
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
