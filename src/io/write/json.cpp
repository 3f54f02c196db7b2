#include "io/write/json.h"

#include <fmt/format.h>

namespace slime {

std::string jsonLine(Json json) {
    for (Json& value : json)
        if (value.is_number_float()) value = std::stod(fmt::format("{:.6g}", value.get<double>()));
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace slime
