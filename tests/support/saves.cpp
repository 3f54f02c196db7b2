#include "support/saves.h"

#include <zlib.h>

#include <bit>

namespace slime::test {

std::string bigEndian(u64 number, size_t bytes) {
    std::string text;
    while (bytes-- != 0) text += char(number >> 8 * bytes);
    return text;
}

Nbt nbtByte(i64 number) { return {1, bigEndian(u64(number), 1)}; }
Nbt nbtInt(i64 number) { return {3, bigEndian(u64(number), 4)}; }
Nbt nbtLong(i64 number) { return {4, bigEndian(u64(number), 8)}; }
Nbt nbtDouble(double number) { return {6, bigEndian(std::bit_cast<u64>(number), 8)}; }
Nbt nbtString(const std::string& text) { return {8, bigEndian(text.size(), 2) + text}; }

Nbt nbtArray(size_t width, const std::vector<i64>& numbers) {
    Nbt array{char(width == 1 ? 7 : 10 + width / 4), bigEndian(numbers.size(), 4)};
    for (const i64 number : numbers) array.payload += bigEndian(u64(number), width);
    return array;
}

Nbt nbtList(const std::vector<Nbt>& items) {
    Nbt list{9, (items.empty() ? '\0' : items[0].type) + bigEndian(items.size(), 4)};
    for (const Nbt& item : items) list.payload += item.payload;
    return list;
}

Nbt nbtCompound(const NbtFields& fields) {
    std::string payload;
    for (const auto& [name, tag] : fields)
        payload += tag.type + nbtString(name).payload + tag.payload;
    return {10, payload + '\0'};
}

std::string nbtFile(const NbtFields& root) {
    return '\n' + bigEndian(0, 2) + nbtCompound(root).payload;
}

std::string deflated(const std::string& bytes, bool asGzip) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (asGzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = uInt(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = uInt(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

Nbt noiseGenerator(const std::string& settings) {
    return nbtCompound(
        {{"type", nbtString("minecraft:noise")},
         {"seed", nbtLong(99)},
         {"settings", nbtString(settings)},
         {"biome_source", nbtCompound({{"type", nbtString("minecraft:multi_noise")},
                                       {"preset", nbtString("minecraft:overworld")}})}});
}

Nbt generation(i64 seed, const Nbt& generator) {
    return nbtCompound({{"dimensions", nbtCompound({{"minecraft:overworld",
                                                     nbtCompound({{"generator", generator}})}})},
                        {"seed", nbtLong(seed)}});
}

std::string levelDat(const std::string& version, NbtFields data) {
    data.emplace_back("Version", nbtCompound({{"Name", nbtString(version)}}));
    data.emplace_back("DataVersion", nbtInt(3837));
    return deflated(nbtFile({{"Data", nbtCompound(data)}}), true);
}

std::string chunkWith(Position at, const std::function<std::string(i32 x, i32 y, i32 z)>& biomeOf,
                      NbtFields more) {
    std::vector<Nbt> sections = {nbtCompound({{"Y", nbtByte(-5)}})};
    for (i32 y = -4; y < 20; ++y) {
        std::vector<std::string> names;
        std::vector<u64> indices;
        for (i32 cell = 0; cell < 64; ++cell) {
            const std::string name =
                "minecraft:" + biomeOf(cell % 4, 4 * y + cell / 16, cell / 4 % 4);
            indices.push_back(u64(std::ranges::find(names, name) - names.begin()));
            if (indices.back() == names.size()) names.push_back(name);
        }
        std::vector<Nbt> palette(names.size());
        std::ranges::transform(names, palette.begin(), nbtString);
        NbtFields biomes = {{"palette", nbtList(palette)}};
        if (const auto bits = size_t(std::bit_width(names.size() - 1)); bits != 0) {
            const size_t perWord = 64 / bits;
            std::vector<i64> words(divideRoundingUp(64, perWord));
            for (size_t i = 0; i < 64; ++i)
                words[i / perWord] |= i64(indices[i] << i % perWord * bits);
            biomes.emplace_back("data", nbtArray(8, words));
        }
        sections.push_back(nbtCompound({{"Y", nbtByte(y)}, {"biomes", nbtCompound(biomes)}}));
    }
    more.insert(more.end(),
                {{"sections", nbtList(sections)}, {"xPos", nbtInt(at.x)}, {"zPos", nbtInt(at.z)}});
    return nbtFile(more);
}

std::string regionFile(const std::vector<RegionEntry>& chunks) {
    constexpr size_t kSector = 4096;
    std::string file(2 * kSector, '\0');
    for (const auto& [at, packed, kind] : chunks) {
        const size_t first = divideRoundingUp(file.size(), kSector);
        file.resize(first * kSector);
        file += bigEndian(packed.size() + 1, 4) + kind + packed;
        file.replace(4 * size_t((at.x & 31) + 32 * (at.z & 31)), 4,
                     bigEndian(first << 8 | divideRoundingUp(packed.size() + 5, kSector), 4));
    }
    return file;
}

std::string writeBelow(const ScratchFolder& folder, const std::string& name,
                       const std::string& bytes) {
    std::filesystem::create_directories(std::filesystem::path(folder.path(name)).parent_path());
    std::filesystem::remove(folder.path(name));
    return folder.write(name, bytes);
}

}  // namespace slime::test
