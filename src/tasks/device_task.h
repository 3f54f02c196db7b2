// A task on some devices, and what all such tasks say in the same way.
#pragma once

#include "run/task.h"
#include "search/device.h"

namespace slime {

constexpr u64 kMaxListedMatches = 100'000'000;

class DeviceTask : public Task {
public:
    explicit DeviceTask(Devices devices) : devices_(std::move(devices)) {}

    Workers workers() final {
        Workers all;
        for (const auto& device : devices_) all.push_back(worker(*device));
        return all;
    }

protected:
    virtual std::unique_ptr<Worker> worker(Device& device) = 0;

    Device& firstDevice() const { return *devices_.front(); }
    double deviceCount() const { return double(devices_.size()); }

    std::string deviceName() const {
        const std::string first = firstDevice().info().device;
        return devices_.size() == 1
                   ? first
                   : first + " and " + std::to_string(devices_.size() - 1) + " more";
    }

private:
    Devices devices_;
};

}  // namespace slime
