// The plan of `solve --nearest` over all seeds. Its units go outward, so once enough positions have
// matched, those further out are not needed.
//
// A region is cut into squares that grow with their distance. A list comes sorted, and is cut into
// runs.
#pragma once

#include <mutex>
#include <set>

#include "core/nearness.h"
#include "tasks/solve/solve_plan.h"

namespace slime {

class NearestPlan final : public SpanPlan {
public:
    // There is no outline for a list.
    NearestPlan(Nearest nearest, std::optional<Outline> outline, u64 positionCount, u64 perUnit,
                MatchColumns printed);
    static NearestPlan in(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    std::vector<Span> spansOf(const Where& where, u32 unit) const override;
    std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const override;
    bool isOrdered() const override { return false; }
    std::string describe(u32 first, u32 last) const override;
    u32 unitsNeeded(const StoredRun& stored) const override;

private:
    friend class Horizon;

    struct Square {
        SquaredDistance distance;
        Outline outline;
    };

    void addSquare(const Outline& outline, i64 west, i64 north, i64 side);

    Nearest nearest_;
    std::optional<Outline> outline_;
    std::vector<Square> squares_;
};

// Hears of the positions that match, from any thread, and says how many units can still matter.
class Horizon {
public:
    explicit Horizon(const NearestPlan& plan) : plan_(plan) {}

    u32 add(u32 unit, Position at);

private:
    const NearestPlan& plan_;
    std::mutex mutex_;
    std::set<std::tuple<SquaredDistance, i32, i32>> nearest_;
};

}  // namespace slime
