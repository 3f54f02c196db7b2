// Runs a query on one device, for commands that want its hits and not a file of results.
#pragma once

#include <atomic>
#include <functional>

#include "run/estimate.h"
#include "run/query.h"

namespace slime {

// The back end must be prepared for the pattern. Pieces come in search order, until `stop` is set
// or `take` returns false. Says whether it came to the end.
bool forEachSolvedPiece(Backend& backend, const Query& query, const Estimate& estimate,
                        const std::atomic<bool>& stop,
                        const std::function<bool(const Piece&, std::span<const Hit>)>& take);

}  // namespace slime
