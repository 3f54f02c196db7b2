#include "io/write/added_columns.h"

#include "io/write/formats.h"

namespace slime {

Additions Additions::of(bool blocks, SlimeRule rule) {
    Additions additions{blocks};
    if (rule != SlimeRule()) additions.settings.push_back({"slime_seed", rule.slimeSeed()});
    return additions;
}

AddedColumns::AddedColumns(ResultHeading own, Additions additions)
    : heading_(std::move(own)),
      additions_(std::move(additions)),
      chunkColumn_(firstOfType(heading_, ColumnType::chunk)) {
    std::vector<ResultColumn>& columns = heading_.columns;
    additions_.blocks &=
        chunkColumn_ < columns.size() && firstOfType(heading_, ColumnType::block) == columns.size();
    if (additions_.blocks)
        for (const char* name : {"block_x", "block_z"})
            columns.push_back({name, ColumnType::block, Audience::programs});
    for (const auto& [name, value] : additions_.settings)
        columns.push_back(
            {name, std::holds_alternative<i64>(value) ? ColumnType::count : ColumnType::text,
             Audience::programs});
}

std::span<const Value> AddedColumns::completed(std::span<const Value> own) {
    if (own.size() == heading_.columns.size()) return own;
    row_.assign(own.begin(), own.end());
    if (additions_.blocks)
        for (const Value& chunk : own.subspan(chunkColumn_, 2))
            row_.emplace_back(std::get<i64>(chunk) * kBlocksPerChunk);
    for (const Setting& setting : additions_.settings)
        std::visit([&](const auto& value) { row_.emplace_back(value); }, setting.value);
    return row_;
}

}  // namespace slime
