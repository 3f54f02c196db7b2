// The searches of all pages, of which only a few may run at a time.
#pragma once

#include <list>

#include "map/running_search.h"

namespace slime::map {

// Too much is asked of the server just now.
struct Busy : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// It serves any thread, and must outlive its searches.
class Searches {
public:
    explicit Searches(const DeviceChoice& devices);

    // The page chooses the id. Throws Busy.
    std::shared_ptr<RunningSearch> start(const std::string& id, PageQuestion question);
    // Without an id, every one.
    void stop(const std::string& id);
    // No more can start.
    void stopAll();

    // Which device a long search takes, and whether that is a GPU. It starts the device.
    Json describeDevice();

private:
    // It returns to the others when the last copy goes.
    std::shared_ptr<Context> takeContext();

    std::list<Context> contexts_;
    std::mutex mutex_;
    std::condition_variable freed_;
    std::vector<Context*> free_;
    std::multimap<std::string, std::weak_ptr<RunningSearch>> running_;
    bool isClosed_ = false;
    std::mutex deviceMutex_;
    Json device_;
};

}  // namespace slime::map
