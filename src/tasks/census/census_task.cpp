#include "tasks/census/census_task.h"

#include "search/gaining_inputs.h"
#include "tasks/solve/known_solves.h"

namespace slime {
namespace {

class CensusWorker final : public Worker {
public:
    CensusWorker(Device& device, const SolveQuery& query, const CensusPlan& plan,
                 const Estimate& estimate, SolveTotals& totals, bool joinsRows)
        : device_(device),
          query_(query),
          region_(*query.where.region()),
          plan_(plan),
          totals_(totals),
          solver_(device, query, estimate, false),
          check_(device, [this] { return passesKnownCases(); }) {
        for (const Form& form : query.forms.all) {
            if (joinsRows) joiners_.push_back(device.rowJoiner(form.pattern, kSlimeArc));
            redraws_.push_back(device.redrawFinder(form.pattern, query.rule));
        }
    }

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        check_.runIfDue();
        return plan_.isRedrawUnit(units.front()) ? findRedraws(units.front(), outbox, stop)
                                                 : solveXClass(units, outbox, stop);
    }

private:
    bool solveXClass(std::span<const u32> unit, Outbox& outbox, Stop& stop) {
        const Where where = query_.where.select(CensusPlan::spansOf(region_, unit.front()));
        const auto collector =
            std::make_shared<Collector>(query_, totals_, unit, std::vector<u64>{0, where.size()});
        const auto take = [&](SolvedBatch solved) {
            check_.runIfDue();
            post(outbox, collector, std::move(solved), stop);
        };
        u64 first = 0;
        for (const Batch& batch :
             CensusPlan::tallBatchesOf(query_.where, unit.front(), device_.info().isGpu())) {
            BatchResult joined{.overBudget = true};
            if (!joiners_.empty() && !stop)
                joined = mergedOverForms(query_.forms, batch, [&](u32 form) {
                    return joiners_[form]->run(batch.columns, query_.goal, query_.budget);
                });
            // The search of each job needs far less memory.
            if (!joined.overBudget)
                take({{batch, first}, {}, std::move(joined)});
            else if (!solver_.solve(where, {first, batch.size()}, {}, stop, take))
                return postEnd(outbox, collector, false);
            first += batch.size();
        }
        return true;
    }

    bool findRedraws(u32 unit, Outbox& outbox, const Stop& stop) {
        constexpr u64 kChunksPerCoreAtOnce = u64{1} << 25;
        const u64 atOnce = std::max<u64>(1, device_.info().worthInCores * kChunksPerCoreAtOnce /
                                                (region_.width() + region_.height()));
        const Stopwatch watch;
        std::vector<Match> matches;
        for (std::span<const u64> left = plan_.inputsOf(unit, query_.rule); !left.empty();) {
            if (stop) return false;
            const std::span<const u64> inputs = left.first(std::min(atOnce, left.size()));
            for (u32 form = 0; form < redraws_.size(); ++form) {
                for (const auto [at, seed] :
                     redraws_[form]->run({inputs, region_.northWest(), region_.southEast()}))
                    if (region_.outline().contains(at) && query_.forms.all[form].mayLieAt(at))
                        matches.push_back({at, query_.forms.tagged(seed, form)});
            }
            left = left.subspan(inputs.size());
        }
        const Tally tally{.matches = matches.size(), .microseconds = u64(1000 * watch.ms())};
        outbox.post(0, 0, [this, unit, tally, matches](UnitSink& sink) {
            writeMatches(matches, sink);
            sink.endUnit(unit, tally);
        });
        return true;
    }

    // As one batch of no unit, so that they are rechecked and written like any others.
    void writeMatches(std::vector<Match> matches, UnitSink& sink) const {
        std::ranges::sort(matches, {}, [](const Match& match) {
            return std::tuple(match.at.x, match.at.z, match.seed);
        });
        SolvedBatch solved;
        for (const auto [at, seed] : matches) {
            if (solved.batch.positions.empty() || solved.batch.positions.back() != at)
                solved.batch.positions.push_back(at);
            solved.result.hits.push_back({seed, solved.batch.size() - 1});
        }
        if (!matches.empty()) Collector(query_, totals_, {}, {0}).take(solved, sink);
    }

    bool passesKnownCases() const {
        const KnownCase redrawn = KnownCase::redrawnBlock();
        const KnownCase solid = KnownCase::solidBlock();
        const Column column{solid.at, 1, 0};
        return device_.redrawFinder(redrawn.pattern, SlimeRule())
                       ->run({gainingInputs(SlimeRule()), redrawn.at, redrawn.at})
                       .size() == 1 &&
               (!joiners_.empty()
                    ? solid.isAnsweredBy(device_.rowJoiner(solid.pattern, kSlimeArc)
                                             ->run({&column, 1}, Goal::seeds, query_.budget))
                    : solvesKnownCases(device_, query_));
    }

    Device& device_;
    const SolveQuery& query_;
    const Region& region_;
    const CensusPlan& plan_;
    SolveTotals& totals_;
    BatchSolver solver_;
    // One for each form, but no joiners without the row join.
    std::vector<std::unique_ptr<RowJoiner>> joiners_;
    std::vector<std::unique_ptr<RedrawFinder>> redraws_;
    SelfCheck check_;
};

}  // namespace

std::unique_ptr<Worker> CensusTask::worker(Device& device) {
    return std::make_unique<CensusWorker>(device, query_, plan_, estimate_, totals_, joinsRows_);
}

// The join's x classes differ too much to sample, so these are measured rates. An H100's are for a
// GPU's worth in cores.
double CensusTask::forecastSeconds() {
    if (!joinsRows_) return SolveTask::forecastSeconds();
    takeSample();
    const DeviceInfo device = firstDevice().info();
    const double jobsPerCoreSecond = device.isGpu() ? 2.4e8 : 8e7;
    const double secondsPerXClass = device.isGpu() ? 3.5e-4 : 0.05;
    return (secondsPerXClass * (plan_.units - kRedrawUnits) +
            estimate_.jobs / jobsPerCoreSecond / device.worthInCores) /
           deviceCount();
}

}  // namespace slime
