// Tables that are made once for each key, and kept for the rest of the process.
#pragma once

#include <map>
#include <mutex>

namespace slime {

// Each caller's lambda has a type, and so a store, of its own.
template <class Key, class Make>
const auto& remembered(Key key, Make make) {
    static std::mutex mutex;
    static std::map<Key, decltype(make())> made;
    const std::scoped_lock lock(mutex);
    const auto found = made.find(key);
    return (found != made.end() ? found : made.emplace(key, make()).first)->second;
}

}  // namespace slime
