#include "map/searches.h"

#include "io/text/messages.h"

namespace slime::map {
namespace {

constexpr size_t kMostSearches = 2;

}  // namespace

Searches::Searches(const DeviceChoice& devices) {
    while (free_.size() < kMostSearches) free_.push_back(&contexts_.emplace_back(devices));
}

std::shared_ptr<Context> Searches::takeContext() {
    // A page that was just reloaded may have a search that is about to end.
    constexpr std::chrono::seconds kPatience(1);
    std::unique_lock lock(mutex_);
    if (!freed_.wait_for(lock, kPatience, [&] { return !free_.empty(); }))
        fail<Busy>("{} searches are running already, in other tabs: stop one of them first",
                   kMostSearches);
    Context* context = free_.back();
    free_.pop_back();
    return {context, [this](Context* returned) {
                const std::scoped_lock again(mutex_);
                free_.push_back(returned);
                freed_.notify_one();
            }};
}

std::shared_ptr<RunningSearch> Searches::start(const std::string& id, PageQuestion question) {
    auto search = std::make_shared<RunningSearch>(std::move(question), takeContext());
    const std::scoped_lock lock(mutex_);
    std::erase_if(running_, [](const auto& entry) { return entry.second.expired(); });
    running_.emplace(id, search);
    if (isClosed_) search->stop();
    return search;
}

void Searches::stop(const std::string& id) {
    std::unique_lock lock(mutex_);
    const auto running = running_;
    lock.unlock();
    for (const auto& [own, weak] : running)
        if (const auto search = weak.lock(); search && (own == id || id.empty())) search->stop();
}

void Searches::stopAll() {
    {
        const std::scoped_lock lock(mutex_);
        isClosed_ = true;
    }
    stop("");
}

Json Searches::describeDevice() {
    const std::scoped_lock lock(deviceMutex_);
    if (device_.is_null()) {
        NoteList notes;
        const DeviceInfo info =
            takeContext()->devices(DevicesWanted::everyGpu, {}, notes).front()->info();
        device_ = {{"gpu", info.isGpu()}, {"name", info.device}, {"notes", notes.notes}};
    }
    return device_;
}

}  // namespace slime::map
