// The chunk list of pruby's slime-seed: "slime chunks", perhaps "require N", and "cx+12 cz-14"
// lines.
#pragma once

#include "io/read/observation_reader.h"

namespace slime {

bool isChunkListMarker(std::string_view line);
// An entry, or "require N".
bool isChunkListLine(std::string_view line);

ObservationFile readChunkList(LineReader& file, const ReadOptions& options);

}  // namespace slime
