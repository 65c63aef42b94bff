#include "studio/documents/library.hpp"

#include <random>

#include "core/hash.hpp"

namespace alluvium::studio {

std::int64_t wall_time() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::floor<std::chrono::milliseconds>(now).count();
}

Library::Library(Storage& storage, std::function<std::set<std::string>()> in_use,
                 std::function<void(const std::string&)> tell)
    : storage_(storage),
      in_use_(std::move(in_use)),
      tell_(std::move(tell)),
      session_(hash_text(
          mix(std::random_device()() + (static_cast<std::uint64_t>(wall_time()) << 32)))) {}

void Library::add(Write write) {
  // While nothing can be written, only what no later write stands in for is worth the memory.
  const auto is_replaced = [&](const Write& other) {
    return !other.version.made ||
           (!other.version.lasting && other.document == write.document && write.version.made);
  };
  if (failing() && !queue_.empty())
    queue_.erase(std::remove_if(queue_.begin() + 1, queue_.end(), is_replaced), queue_.end());
  queue_.push_back(std::move(write));
}

bool Library::holds_only_copy() const {
  return std::ranges::any_of(
      queue_, [](const Write& write) { return write.version.made && write.version.lasting; });
}

std::optional<Library::Clock::time_point> Library::catch_up(Clock::time_point now) {
  if (writing_ || queue_.empty()) return std::nullopt;
  const Clock::time_point due = tried_ + std::chrono::seconds(std::min(failures_, 10));
  if (failing() && now < due) return due;
  writing_ = true;
  tried_ = now;
  refresh([this] { write_first(); });
  return std::nullopt;
}

void Library::refresh(std::function<void()> then) {
  storage_.list([this, then = std::move(then), changes = changes_](const Storage::Reply& reply) {
    if (reply.error.empty() && changes == changes_) {
      versions_.clear();
      std::ranges::transform(reply.records, std::back_inserter(versions_), Version::of);
      std::ranges::sort(versions_, std::greater(), &Version::time);
    }
    if (then) then();
  });
}

/// A document goes on with its world only if nobody else has done so. Otherwise it is a new world.
Version Library::next_version(const Write& write) {
  const Document& document = *write.document;
  Version version = write.version;
  version.key = fmt::format("{}-{}", session_, ++written_);
  version.writer = fmt::format("{}/{}/{}", session_, write.world.index(), document.id);
  version.time = std::max(wall_time(), versions_.empty() ? 0 : versions_.front().time + 1);
  version.name = document.name;
  if (!version.made) return version;

  const std::vector<Version> earlier = versions_of(document.world);
  if (!earlier.empty() && earlier.front().key == document.newest) {
    version.world = document.world;
    version.name = earlier.front().name;
    return version;
  }
  version.world = version.key;
  const std::vector<Version> others = worlds();
  for (int number = 2; std::ranges::count(others, version.name, &Version::name) > 0; ++number)
    version.name = fmt::format("{} {}", document.name, number);
  return version;
}

void Library::write_first() {
  const Version version = next_version(queue_.front());
  storage_.write(version.record(), queue_.front().world,
                 [this, version, start = Clock::now()](const Storage::Reply& reply) {
                   writing_ = false;
                   cost_ = Clock::now() - start;
                   reply.error.empty() ? confirm(version) : fail(reply.error);
                 });
}

void Library::confirm(const Version& version) {
  const Write write = std::move(queue_.front());
  queue_.pop_front();
  if (std::exchange(failures_, 0) > 0) tell_("Your work is being kept again.");
  // Its world may have been renamed while it was being written.
  const std::vector<Version> earlier = versions_of(version.world);
  const std::string name = version.made && !earlier.empty() ? earlier.front().name : version.name;
  versions_.insert(versions_.begin(), version);
  ++changes_;
  if (name != version.name) rename(version.world, name);
  if (version.made) {
    write.document->world = version.world;
    write.document->newest = version.key;
    write.document->name = name;
  }
  write.done(version.key);
  for (const std::string& key : spare_versions(versions_, session_, in_use_(), version.time))
    remove_version(key);
}

void Library::fail(const std::string& cause) {
  if (!queue_.front().version.made) {
    queue_.pop_front();
  } else if (++failures_ == 1) {
    tell_(fmt::format("Your work cannot be kept just now, so save it to a file. {}", cause));
  }
}

std::vector<Version> Library::worlds() const {
  std::set<std::string> seen;
  std::vector<Version> newest;
  for (const Version& version : versions_) {
    if (version.made && seen.insert(version.world).second) newest.push_back(version);
  }
  return newest;
}

std::vector<Version> Library::versions_of(const std::string& world) const {
  std::vector<Version> found;
  std::ranges::copy_if(versions_, std::back_inserter(found), [&](const Version& version) {
    return version.made && version.world == world;
  });
  return found;
}

/// A world has the name of its newest version.
void Library::rename(const std::string& world, const std::string& name) {
  const auto newest = std::ranges::find_if(
      versions_, [&](const Version& version) { return version.made && version.world == world; });
  if (newest == versions_.end()) return;
  newest->name = name;
  ++changes_;
  ++unanswered_;
  storage_.write(newest->record(), std::nullopt, [this](const Storage::Reply& reply) {
    --unanswered_;
    if (!reply.error.empty()) tell_(fmt::format("The world could not be renamed. {}", reply.error));
  });
}

void Library::remove(const std::string& world) {
  const auto is_of_it = [&](const Write& write) { return write.document->world == world; };
  if (!queue_.empty())
    queue_.erase(std::remove_if(queue_.begin() + (writing_ ? 1 : 0), queue_.end(), is_of_it),
                 queue_.end());
  for (const Version& version : versions_of(world)) remove_version(version.key);
  ++unanswered_;
  refresh([this] { --unanswered_; });
}

/// One that stays is listed again, and can go next time.
void Library::remove_version(const std::string& key) {
  storage_.remove(key, [](const Storage::Reply&) {});
  std::erase_if(versions_, [&](const Version& version) { return version.key == key; });
  ++changes_;
}

}  // namespace alluvium::studio
