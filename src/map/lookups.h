// What a page asks beside its searches. Each is answered at once.
#pragma once

#include "map/form.h"

namespace slime::map {

// As `info` has it, with the player's place and the settings of a farm that the world implies.
Json worldFacts(Form& form);

// The tile of `side` blocks whose corner is `at`. A byte has the number of glances along a side,
// and another that of chunks. Each glance then has two bytes, and each chunk one.
std::string tileBytes(Form& form);

// For a player who stands on the block `at`.
Json farmPlan(Form& form);

// The block that `text` names, as a player types or pastes it.
Json placeInText(Form& form);

// The chunks that `chunks` lists, whether they are Bedrock's, and how many more it would take to
// tell a seed, or with `knows-seed` a slime seed.
Json observedChunks(Form& form);

// The rows of the table `name`. Those of Bedrock edition are places, as a search's would be.
Json shippedRows(Form& form);

}  // namespace slime::map
