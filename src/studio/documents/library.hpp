#pragma once

#include <chrono>
#include <deque>

#include "studio/documents/version.hpp"

namespace alluvium::studio {

/// A world as one session knows it, from when it is opened or begun.
struct Document {
  DocumentId id = 0;
  std::string name = "untitled";
  std::string world;              ///< In the library, if it is there.
  std::string newest;             ///< The version of that world which it goes on from.
  std::string start;              ///< The version that Restart goes to.
  std::string path;               ///< Of the save that it is bound to, if any.
  std::string stamp;              ///< Of that file as it was last read or written.
  std::int64_t saved_work = 0;    ///< What that file has.
  std::int64_t deleted_work = 0;  ///< What the user has deleted from the library.
};

/// The user's own worlds. A write only ever adds a version; writes are made in order, and one that
/// holds work is tried again until it succeeds.
class Library {
 public:
  using Clock = std::chrono::steady_clock;
  struct Write {
    std::shared_ptr<Document> document;
    io::Scene world;
    Version version;  ///< Its `made`, `lasting` and `work`.
    std::function<void(const std::string& key)> done;
  };

  /// `in_use` names versions that must stay. `tell` hears when writes start to fail, and recover.
  Library(Storage& storage, std::function<std::set<std::string>()> in_use,
          std::function<void(const std::string&)> tell);

  void add(Write write);
  /// Starts the next write if it is due, and otherwise says when it will be.
  std::optional<Clock::time_point> catch_up(Clock::time_point now);

  [[nodiscard]] bool idle() const { return queue_.empty(); }
  [[nodiscard]] bool failing() const { return failures_ > 0; }
  /// Whether some work is nowhere but in a write that is waiting.
  [[nodiscard]] bool holds_only_copy() const;
  /// Whether a new name or a removal has yet to reach the storage.
  [[nodiscard]] bool is_changing() const { return unanswered_ > 0; }
  /// How long the last write took.
  [[nodiscard]] Clock::duration cost() const { return cost_; }

  /// Reads the list again, since other windows write to it too.
  void refresh(std::function<void()> then = {});
  /// The newest version of each world that was made, newest first.
  [[nodiscard]] std::vector<Version> worlds() const;
  [[nodiscard]] std::vector<Version> versions_of(const std::string& world) const;
  void rename(const std::string& world, const std::string& name);
  void remove(const std::string& world);

 private:
  void write_first();
  [[nodiscard]] Version next_version(const Write& write);
  void confirm(const Version& version);
  void fail(const std::string& cause);
  void remove_version(const std::string& key);

  Storage& storage_;
  std::function<std::set<std::string>()> in_use_;
  std::function<void(const std::string&)> tell_;
  std::string session_;
  std::int64_t written_ = 0;
  std::vector<Version> versions_;  ///< Newest first.
  int changes_ = 0;                ///< To those, by which a list that is out of date is known.
  int unanswered_ = 0;             ///< Of the user's changes.
  std::deque<Write> queue_;
  bool writing_ = false;  ///< The first of the queue.
  int failures_ = 0;      ///< In a row.
  Clock::time_point tried_;
  Clock::duration cost_{};
};

/// Milliseconds since 1970.
[[nodiscard]] std::int64_t wall_time();

}  // namespace alluvium::studio
