#include "map/page_rows.h"

#include "io/write/place_list.h"
#include "map/questions.h"

namespace slime::map {

void ShownRows::row(std::span<const Value> values) {
    if (std::ssize(rows) == kMostShownRows) return;
    Json& json = rows.emplace_back();
    for (size_t i = 0; i < values.size(); ++i) {
        const auto& [name, type, audience] = heading_.columns.at(i);
        if (type == ColumnType::seed)
            json[name] = std::to_string(std::get<i64>(values[i]));
        else
            std::visit([&, &key = name](auto value) { json[key] = value; }, values[i]);
    }
    if (!heading_.places) return;
    const Block block = placeOfRow(heading_, values);
    json.update({{"block", {{"x", block.x}, {"z", block.z}}},
                 {"distance", distanceBetween(block, heading_.places->center)},
                 {"teleport", teleportTo(block, heading_.edition)}});
}

SavedRows::SavedRows(const ResultHeading& heading, bool isOneWorld) {
    using enum Format;
    for (const Format format : {csv, xaero, voxelmap, journeymap}) {
        if (listsPlaces(format) && !(heading.places && isOneWorld)) continue;
        if (heading.edition == Edition::bedrock && !suitsBedrock(format)) continue;
        SavedFile& file = files_.emplace_back();
        file.format = format;
        file.writer = makeWriter(format, heading, file.output);
    }
}

void SavedRows::beginRows(u64 expected) {
    for (const SavedFile& file : files_) file.writer->beginRows(expected);
}

void SavedRows::row(std::span<const Value> values) {
    for (const SavedFile& file : files_) file.writer->row(values);
}

void SavedRows::endRows(bool isFinal) {
    for (const SavedFile& file : files_) file.writer->endRows(isFinal);
}

Json SavedRows::files() const {
    Json json = Json::object();
    for (const SavedFile& file : files_)
        json[std::string(kFormatNames.at(size_t(file.format)))] = file.output.kept();
    return json;
}

}  // namespace slime::map
