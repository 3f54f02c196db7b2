// What can be asked, as plain values that hold the defaults. Numbers are as wide as a user can type
// them, and are checked when the request is answered.
#pragma once

#include "api/area.h"
#include "api/world_choice.h"
#include "io/read/observation_reader.h"
#include "io/read/pattern_reader.h"
#include "run/task_run.h"
#include "search/clusters/groups.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

// Those that are forced. The dispatcher picks the rest.
using Kernels = std::vector<const Kernel*>;

// What every search may say.
struct SearchSettings {
    // The worlds to search. None stands for all seeds, and any one for Bedrock edition.
    std::vector<u64> worlds = {};
    // They come from a list, however short.
    bool worldsAreListed = false;
    WorldChoice choice = {};
    Area area = {};
    // In place of the area's center. It needs one world.
    std::optional<Landmark> landmark = {};
    // The user counts in blocks, and gets those too.
    bool isInBlocks = false;
    SlimeRule rule = SlimeRule();
    bool fullSeeds = false;
    Kernels kernels = {};
    RunOptions run = {};
    // For long lists of positions and worlds.
    u32 threads = 1;
};

struct SolveRequest {
    static constexpr i64 kUsualNearest = 10;
    static constexpr Chunks kUsualRadius{312};
    static DrawnPattern usualPattern() { return parsePattern("5x5"); }

    SearchSettings search = {};
    std::optional<DrawnPattern> pattern = {};
    bool rotate = false;
    bool mirror = false;
    bool counts = false;
    // With neither this nor an area, one world gets kUsualNearest, and a list kUsualRadius.
    std::optional<i64> nearest = {};
    std::optional<i64> limit = {};
    // If the observer holds every row. A search that would list more stops there, as incomplete.
    std::optional<u64> mostHeld = {};
};

struct FarmScore {
    // By default chunks if there is a mask, and otherwise blocks.
    std::optional<ScoreBy> by = {};
    // As parseMask takes it.
    std::optional<std::string> mask = {};
    i64 height = kUsualHeight;
    // By default the lowest that the version has.
    std::vector<i64> floors = {};
    // By default the server's, or else the game's. Without the second, the range is a sphere.
    std::optional<i64> range = {};
    std::optional<i64> uprightRange = {};
    std::optional<i64> spawnRange = {};
    bool countsBiomes = true;

    ScoreBy scoredBy() const { return by.value_or(mask ? ScoreBy::chunks : ScoreBy::blocks); }
    bool setsSpawning() const {
        return height != kUsualHeight || !floors.empty() || range || spawnRange;
    }
};

struct FarmRequest {
    static constexpr i64 kUsualTop = 10;
    static constexpr i64 kUsualApart = 16;
    static constexpr Blocks kUsualRadius{5000};
    static constexpr double kUsualHuntSeconds = 60;

    SearchSettings search = {};
    FarmScore score = {};
    bool hunts = false;
    // Only the best site of each world.
    bool perSeed = false;
    // With none of these, a list of sites gives them all, and a region its best kUsualTop.
    std::optional<i64> top = {};
    std::optional<i64> atLeast = {};
    std::optional<i64> apart = {};
};

struct ClustersRequest {
    static constexpr i64 kUsualTop = 10;
    static constexpr Chunks kUsualRadius = SolveRequest::kUsualRadius;

    SearchSettings search = {};
    ClusterKind kind = ClusterKind::group;
    std::optional<i64> top = {};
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
    // If given, the slime seeds that fit in this world are listed in place of seeds.
    std::optional<i64> world = {};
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

// Those whose spawn is nearest to a farm, and whose biomes take none of its blocks.
struct FarmWorldsRequest {
    i64 seed;
    Block farm;
    WorldChoice choice = {};
    FarmScore score = {};
    SlimeRule rule = SlimeRule();
    i64 top = FarmRequest::kUsualTop;
};

struct BiomesRequest {
    i64 seed;
    WorldChoice choice;
    std::vector<world::Point3> blocks;
};

using SearchRequest = std::variant<SolveRequest, FarmRequest, ClustersRequest>;
inline SearchSettings& settingsOf(SearchRequest& request) {
    return std::visit([](auto& asked) -> SearchSettings& { return asked.search; }, request);
}

using Request = std::variant<SolveRequest, FarmRequest, ClustersRequest, CrackRequest, MergeRequest,
                             WorldsRequest, FarmWorldsRequest, BiomesRequest>;

}  // namespace slime
