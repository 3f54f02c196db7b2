// A search for a pattern on some devices, and what all such tasks say in the same way.
#pragma once

#include <fmt/ranges.h>

#include "core/forms.h"
#include "core/nearness.h"
#include "core/region.h"
#include "io/text/messages.h"
#include "run/task.h"
#include "search/device.h"
#include "tasks/common/rule_identity.h"

namespace slime {

constexpr u64 kMaxListedMatches = 100'000'000;

// How the user put a query.
struct Wording {
    // As in a manifest, and as in a message.
    std::string pattern;
    std::string patternName;
    // Such as "in the whole world".
    std::string where;
    // What to add if there are too many matches. Empty if the user has asked for few enough.
    std::string remedy;
};

// For work on the host while a device waits for it.
inline u32 hostThreadsFor(const DeviceInfo& device) {
    return device.isGpu() ? usableCores() : device.worthInCores;
}

class DeviceTask : public Task {
public:
    DeviceTask(Devices devices, Wording wording)
        : wording_(std::move(wording)), devices_(std::move(devices)) {}

    Workers workers() final {
        Workers all;
        for (const auto& device : devices_) all.push_back(worker(*device));
        return all;
    }

protected:
    virtual std::unique_ptr<Worker> worker(Device& device) = 0;

    Device& firstDevice() const { return *devices_.front(); }
    u32 hostThreads() const { return hostThreadsFor(firstDevice().info()); }
    double deviceCount() const { return double(devices_.size()); }

    std::string deviceName() const {
        const std::string first = firstDevice().info().device;
        return devices_.size() == 1 ? first
                                    : fmt::format("{} and {} more", first, devices_.size() - 1);
    }

    void refuseOver(double matches) const {
        if (wording_.remedy.empty() || matches <= double(kMaxListedMatches)) return;
        fail("about {} matches are expected, and at most {} are listed: add {}", roughly(matches),
             withCommas(kMaxListedMatches), wording_.remedy);
    }

    std::string describeSearched(const Tally& done, bool isWhole,
                                 std::string_view worlds = "") const {
        return fmt::format("{} {} {}{} for {} on {}",
                           isWhole ? "Searched" : "Finished " + withCommas(done.positions) + " of",
                           counted(plan().positions, "position", "positions"), wording_.where,
                           worlds, wording_.patternName, deviceName());
    }

    std::string describeOutward(const Nearest& nearest, std::string_view worlds = "") const {
        return fmt::format("Searched outward from chunk {},{} {}{} for the nearest {} of {} on {}",
                           nearest.center.x, nearest.center.z, wording_.where, worlds,
                           withCommas(nearest.count), wording_.patternName, deviceName());
    }

    // The fields that the manifest of a search for a pattern starts with.
    Manifest startManifest(const std::string& task, std::string_view what, std::string_view where,
                           const Forms& forms, const Nearest& nearest, SlimeRule rule) const {
        std::string query = fmt::format("the {} of {} in {}", what, wording_.patternName, where);
        if (nearest)
            query += fmt::format(", at the {} nearest to {},{}",
                                 counted(nearest.count, "position", "positions"), nearest.center.x,
                                 nearest.center.z);
        Manifest manifest;
        manifest.add("task", task)
            .add("query", query)
            .add("forms", fmt::to_string(fmt::join(forms.names(), " ")));
        manifest.add("keeps_to_border",
                     forms.count() > 1 && !forms.all.front().mayLieAt({kLastWorldChunk + 1, 0}));
        addRuleTo(manifest, rule);
        if (nearest)
            manifest.add("nearest", nearest.count)
                .add("center_x", nearest.center.x)
                .add("center_z", nearest.center.z);
        return manifest;
    }

    Wording wording_;

private:
    Devices devices_;
};

}  // namespace slime
