// The SeedInfo JSON of slime_seed_finder. Its biomes and structures are passed over.
#pragma once

#include "io/read/observation_reader.h"

namespace slime {

// For the text of a JSON object.
bool isSeedInfo(std::string_view text);

// `firstLine` is the line that was last read, and starts the object.
ObservationFile readSeedInfo(LineReader& file, std::string_view firstLine,
                             const ReadOptions& options);

}  // namespace slime
