// Scans strips of worlds on one device, for every form, in batches of a fraction of a second.
#pragma once

#include <functional>

#include "core/stop.h"
#include "core/stopwatch.h"
#include "tasks/common/batch_size.h"
#include "tasks/scan/strips.h"

namespace slime {

struct ScanMatch {
    u64 strip;
    // With the row, it orders the matches of a strip.
    u32 column;
    u32 row;
    u32 form;
    Position at;

    auto order() const { return std::tuple(strip, column, row, form); }
};

struct ScannedStrips {
    Span strips;
    // In any order.
    std::vector<ScanMatch> matches;
    // For each strip, if the query counts.
    std::vector<u64> counts;
    double ms = 0;
};

class StripScanner {
public:
    using Take = std::function<void(ScannedStrips)>;

    StripScanner(Device& device, const ScanQuery& query)
        : query_(query), batch_(device.info(), 0.02) {
        for (const Form& form : query.forms.all)
            scanners_.push_back(device.scanner(form.pattern, query.rule));
    }

    // The modelled time of one core that this device should take on at once.
    double batchSeconds() const { return batch_.work; }

    u64 stripsWanted(const Strips& strips) const {
        constexpr double kMost = 1 << 20;
        return u64(std::clamp(
            std::min(batch_.work / strips.seconds(), 2 * kMost / (strips.listedMatches() + 1e-9)),
            1.0, kMost));
    }

    // False if `stop` cut it short.
    bool scan(std::span<const u64> seeds, const Strips& strips, Span span, const Stop& stop,
              const Take& take) {
        const u64 perWorld = strips.count();
        while (span.count != 0) {
            if (stop) return false;
            const u64 firstStrip = span.first % perWorld;
            const u64 count = stripsInBatch(span, stripsWanted(strips), perWorld);
            ScanBatch batch = strips.batchOf(u32(firstStrip), u32(std::min(count, perWorld)));
            batch.seeds = seeds.subspan(span.first / perWorld, divideRoundingUp(count, perWorld));
            ScannedStrips scanned = run(batch, {span.first, count});
            batch_.learn(double(count) * strips.seconds(), scanned.ms / 1000);
            take(std::move(scanned));
            span = {span.first + count, span.count - count};
        }
        return true;
    }

private:
    ScannedStrips run(const ScanBatch& whole, Span span) {
        const Stopwatch watch;
        ScannedStrips scanned{span, {}, std::vector<u64>(whole.bins())};
        for (u32 form = 0; form < scanners_.size(); ++form) {
            ScanBatch batch = whole;
            Outline& outline = batch.area.outline;
            const Position last = query_.forms.all[form].last;
            outline.southEast = {std::min(outline.southEast.x, last.x),
                                 std::min(outline.southEast.z, last.z)};
            if (!query_.forms.all[form].mayLieAt(outline.northWest)) continue;
            const ScanResult result = scanners_[form]->run(batch);
            for (size_t bin = 0; bin < result.counts.size(); ++bin)
                scanned.counts[bin] += result.counts[bin];
            scanned.matches.reserve(scanned.matches.size() + result.matches.size());
            for (const Spot spot : result.matches) {
                const Position at = batch.list.empty() ? outline.at(spot.column, spot.row)
                                                       : batch.list[spot.column];
                scanned.matches.push_back(
                    {span.first + batch.area.binOf(spot), spot.column, spot.row, form, at});
            }
        }
        scanned.ms = watch.ms();
        return scanned;
    }

    const ScanQuery& query_;
    std::vector<std::unique_ptr<WorldScanner>> scanners_;
    BatchSize batch_;
};

}  // namespace slime
