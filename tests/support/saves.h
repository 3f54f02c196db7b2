// Writes saves, as the game lays them out.
#pragma once

#include <functional>

#include "core/position.h"
#include "support/program.h"

namespace slime::test {

// A tag's type and its payload.
struct Nbt {
    char type;
    std::string payload;
};

std::string bigEndian(u64 number, size_t bytes);

Nbt nbtByte(i64 number);
Nbt nbtInt(i64 number);
Nbt nbtLong(i64 number);
Nbt nbtDouble(double number);
Nbt nbtString(const std::string& text);
Nbt nbtArray(size_t width, const std::vector<i64>& numbers);
Nbt nbtList(const std::vector<Nbt>& items);
using NbtFields = std::vector<std::pair<std::string, Nbt>>;
Nbt nbtCompound(const NbtFields& fields);

std::string nbtFile(const NbtFields& root);
std::string deflated(const std::string& bytes, bool asGzip);

Nbt noiseGenerator(const std::string& settings = "minecraft:overworld");
// The seed and the generator, as they are kept since 1.16.
Nbt generation(i64 seed, const Nbt& generator = noiseGenerator());
// With these fields beside the version.
std::string levelDat(const std::string& version, NbtFields data);

// Since 1.18. `biomeOf` takes a cell's x and z within the chunk, and its y.
std::string chunkWith(Position at, const std::function<std::string(i32 x, i32 y, i32 z)>& biomeOf,
                      NbtFields more = {{"Status", nbtString("minecraft:full")}});

struct RegionEntry {
    Position at;
    std::string packed;
    char kind = 2;
};
std::string regionFile(const std::vector<RegionEntry>& chunks);

// Makes the folders too. Returns the path.
std::string writeBelow(const ScratchFolder& folder, const std::string& name,
                       const std::string& bytes);

}  // namespace slime::test
