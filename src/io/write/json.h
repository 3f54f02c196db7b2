// JSON whose keys keep the order in which they were added.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace slime {

using Json = nlohmann::ordered_json;

// With its line end. Fractions keep six digits, which is more than any timing deserves.
std::string jsonLine(Json json);

}  // namespace slime
