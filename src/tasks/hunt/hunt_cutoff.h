// The least score that a hunt for different farms still looks for. It is a heuristic.
#pragma once

#include "tasks/best_seeds/seed_board.h"

namespace slime {

// Until the list is full, a search far below the best score would take all the time.
inline u32 huntCutoff(const Ranking& ranking, SeedBoard& board) {
    constexpr double kShareOfBest = 0.8;
    if (ranking.onePer != OnePer::site || ranking.top == 0) return 0;
    const std::vector<Site> rows = board.listed();
    if (rows.empty()) return 0;
    return rows.size() == ranking.top ? rows.back().score : u32(kShareOfBest * rows.front().score);
}

}  // namespace slime
