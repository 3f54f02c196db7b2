// What a run directory is for. docs/reference/long-runs.md has the formats.
#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "io/journal/checksum.h"

namespace slime {

constexpr u64 kManifestFormat = 4;
constexpr u32 kMaxUnits = 1U << 20;

// The fields hold the query and its plan, and always include `positions` and `units`.
struct Manifest {
    using Value = std::variant<bool, i64, std::string>;

    std::vector<std::pair<std::string, Value>> fields;
    // That in which it was stored.
    u64 format = kManifestFormat;

    template <class T>
    Manifest& add(std::string name, T value) {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
            fields.emplace_back(std::move(name), i64(value));
        else
            fields.emplace_back(std::move(name), std::move(value));
        return *this;
    }

    bool has(std::string_view name) const;
    // Throws if there is no such field of that type.
    template <class T>
    const T& get(std::string_view name) const {
        return std::get<T>(valueOf(name));
    }
    template <class T>
    T getOr(std::string_view name, T otherwise) const {
        return has(name) ? get<T>(name) : otherwise;
    }
    u32 units() const { return u32(get<i64>("units")); }

    // The same for the same query, and part of every record's checksum.
    u64 key() const;
    JournalKeys journalKeys() const;
    // Such as "the seeds of 5x5 in the rectangle from 0,0 to 9,9".
    const std::string& describe() const { return get<std::string>("query"); }
    std::string json() const;

    const Value& valueOf(std::string_view name) const;
};

// One of an earlier format comes back as the present one has that query. Throws if the file is
// damaged, or from a later version.
Manifest readManifest(const std::filesystem::path& path);

}  // namespace slime
