#include "app/options/area_options.h"

#include "io/text/messages.h"

namespace slime {

void AreaOptions::addTo(const Command& command) {
    command.values("FILE", files, "", "Position files; - is standard input").isPath();
    const Command group = command.under(kAreaHeading);
    group.value("--at", at, "X,Z", "One chunk: a pattern's north-west corner, or a farm's middle");
    group.value("--region", region, "X0,Z0,X1,Z1", "A rectangle, corners included");
    const Option around = group.value("--radius", radius, "R", "Within R of the center");
    group.value("--center", center, "X,Z|spawn|player",
                "Of --radius, and of what counts as near (default 0,0)");
    group.value("--shape", shape, "S", "(default square)")
        .oneOf({kShapeNames.begin(), kShapeNames.end()})
        .needs(around);
    group.flag("--world", world, "Everywhere inside the world border");
}

void AreaOptions::readInto(SearchSettings& settings, const CommonOptions& common) const {
    if (ways() > 1) failOnUnclearArea();
    parseInto(settings, common.units());
    if (!files.empty()) {
        const std::string first = files[0] == "-" ? "standard input" : files[0];
        settings.area.extent = Area::Listed{
            common.positionsIn(files, ReadOptions().maxPositions),
            files.size() == 1 ? first : counted(files.size(), "file", "files"), common.blocks};
    }
}

}  // namespace slime
