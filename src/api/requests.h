// What can be asked, as plain values that hold the defaults. Numbers are as wide as a user can type
// them, and are checked when the request is answered.
#pragma once

#include "api/area.h"
#include "core/score.h"
#include "io/read/observation_reader.h"
#include "io/read/pattern_reader.h"
#include "run/task_run.h"

namespace slime {

// Those that are forced. The dispatcher picks the rest.
using Kernels = std::vector<const Kernel*>;

// What every search may say.
struct SearchSettings {
    // The worlds to search. None stands for all seeds.
    std::vector<u64> worlds = {};
    Area area = {};
    SlimeRule rule = SlimeRule();
    bool fullSeeds = false;
    Kernels kernels = {};
    RunOptions run = {};
};

struct SolveRequest {
    static constexpr i64 kUsualNearest = 10;

    SearchSettings search = {};
    DrawnPattern pattern = parsePattern("5x5");
    bool rotate = false;
    bool mirror = false;
    bool counts = false;
    // In known worlds with no area, it is kUsualNearest.
    std::optional<i64> nearest = {};
    std::optional<i64> limit = {};
    // If the observer holds every row. A search that would list more stops there, as incomplete.
    std::optional<u64> mostHeld = {};
};

struct FarmScore {
    ScoreBy by = ScoreBy::blocks;
    // As parseMask takes it, and by default the ring.
    std::optional<std::string> mask = {};
    i64 height = 24;
};

struct FarmRequest {
    static constexpr i64 kUsualTop = 10;
    static constexpr Blocks kUsualRadius{5000};
    static constexpr double kUsualHuntSeconds = 60;

    SearchSettings search = {};
    FarmScore score = {};
    bool hunts = false;
    // With neither, the best kUsualTop.
    std::optional<i64> top = {};
    std::optional<i64> atLeast = {};
    i64 apart = 16;
};

struct CrackRequest {
    // A chunk may come twice.
    ObservationFile observed = {};
    // In which the chunks were given, for the advice.
    Units units = Units::chunks;
    // In place of those that the observations allow.
    std::optional<i64> errors = {};
    std::optional<i64> notSlimeErrors = {};
    // Allows the fewest errors that leave a seed.
    bool findsErrors = false;
    // No chunk in it but those observed is slime.
    std::optional<Area::Between> surveyed = {};
    std::optional<std::vector<u64>> candidates = {};
    std::optional<i64> hashedSeed = {};
    // So many chunks are listed in place of the seeds.
    std::optional<i64> suggestions = {};
    bool namesEveryRejection = false;
    SlimeRule rule = SlimeRule();
    bool fullSeeds = false;
    Kernels kernels = {};
};

// The result that run directories hold together.
struct MergeRequest {
    std::vector<std::string> directories;
    bool fullSeeds = false;
};

// The 64-bit seeds with the same slime chunks that the game can roll.
struct WorldsRequest {
    std::vector<i64> seeds;
};

using SearchRequest = std::variant<SolveRequest, FarmRequest>;
using Request = std::variant<SolveRequest, FarmRequest, CrackRequest, MergeRequest, WorldsRequest>;

}  // namespace slime
