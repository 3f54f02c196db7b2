// What `crack` says: why it will not start, the seeds, and what to do next.
#pragma once

#include <string>

#include "io/read/observation_reader.h"
#include "io/write/output.h"
#include "tasks/crack/crack.h"

namespace slime {

// Throws if the chunks leave too many seeds to list or to search for, and says how many more it
// needs.
Cover chooseCover(const Observations& seen);

// Writes the seeds or their rolled worlds. The chunks that each rejects, and the summary, go to
// stderr. Throws if the reference rejects a seed.
void reportCrack(const ObservationFile& observed, SlimeRule rule, const Cracked& cracked,
                 bool asWorlds, std::string_view device, Output& output);

}  // namespace slime
