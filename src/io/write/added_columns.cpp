#include "io/write/added_columns.h"

#include "io/text/seeds.h"
#include "io/write/formats.h"

namespace slime {

Additions Additions::of(bool blocks, SlimeRule rule) {
    Additions additions{.blocks = blocks, .edition = rule.edition()};
    if (rule.slimeSeed() != kUsualSlimeSeed)
        additions.settings.push_back({"slime_seed", rule.slimeSeed()});
    return additions;
}

AddedColumns::AddedColumns(ResultHeading own, Additions additions)
    : heading_(std::move(own)),
      additions_(std::move(additions)),
      chunkColumn_(firstOfType(heading_, ColumnType::chunk)) {
    std::vector<ResultColumn>& columns = heading_.columns;
    heading_.edition = additions_.edition;
    if (const size_t seed = firstOfType(heading_, ColumnType::seed);
        additions_.edition == Edition::bedrock && seed < columns.size()) {
        seedColumn_ = seed;
        columns[seed] = {"seed", ColumnType::text, Audience::programs};
        heading_.seeds = ResultHeading::Seeds::meaningless;
    }
    additions_.blocks &=
        chunkColumn_ < columns.size() && std::ranges::none_of(
                                             columns,
                                             [](const ResultColumn& column) {
                                                 return column.type == ColumnType::block &&
                                                        column.audience == Audience::all;
                                             });
    if (additions_.blocks)
        for (const char* name : {"block_x", "block_z"})
            columns.push_back({name, ColumnType::block, Audience::programs});
    for (const auto& [name, value] : additions_.settings)
        columns.push_back(
            {name, std::holds_alternative<i64>(value) ? ColumnType::count : ColumnType::text,
             Audience::programs});
}

std::span<const Value> AddedColumns::completed(std::span<const Value> own) {
    if (own.size() == heading_.columns.size() && !seedColumn_) return own;
    row_.assign(own.begin(), own.end());
    if (seedColumn_) row_[*seedColumn_] = kBedrockSeed;
    if (additions_.blocks)
        for (const Value& chunk : own.subspan(chunkColumn_, 2))
            row_.emplace_back(std::get<i64>(chunk) * kBlocksPerChunk);
    for (const Setting& setting : additions_.settings)
        std::visit([&](const auto& value) { row_.emplace_back(value); }, setting.value);
    return row_;
}

}  // namespace slime
