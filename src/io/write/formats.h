// The formats of a result. Each is written once, over any search's columns.
#pragma once

#include <array>
#include <memory>

#include "core/results.h"
#include "io/write/output.h"

namespace slime {

enum class Format : u8 { csv, jsonl, seeds, json, excel, plan, table, xaero, voxelmap, journeymap };

// In the order of Format.
constexpr std::array<std::string_view, 10> kFormatNames = {
    "csv", "jsonl", "seeds", "json", "excel", "plan", "table", "xaero", "voxelmap", "journeymap"};

// These may list the seeds alone, each once, and then hold them until the end.
constexpr bool mayListSeeds(Format format) {
    return format == Format::seeds || format == Format::json;
}
constexpr u64 kMaxHeldSeeds = 250'000'000;

constexpr bool listsPlaces(Format format) { return format >= Format::table; }

// The others need a seed, the ranges of Java edition, or one of its mods.
constexpr bool suitsBedrock(Format format) {
    return format <= Format::table && format != Format::seeds && format != Format::plan;
}

// Throws if the format needs something that these rows lack.
void requireFit(Format format, const ResultHeading& heading);

std::unique_ptr<ResultSink> makeWriter(Format format, const ResultHeading& heading, Output& output,
                                       u32 threads = 1);

// The number of the first column of a type that people see, or else the number of columns.
size_t firstOfType(const ResultHeading& heading, ColumnType type);

}  // namespace slime
