#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <utility>

#include "io/scenes/scene_file.hpp"

namespace alluvium::studio {

/// Holds the last good text of a pack, and notices when its file changes.
class PackWatcher {
 public:
  using Time = std::chrono::steady_clock::time_point;

  void watch(io::Pack pack) {
    const bool same_file = pack.file == pack_.file;
    pack_ = std::move(pack);
    if (same_file || pack_.file.empty()) return;
    seen_ = stamp();
    next_look_ = Time();
  }
  [[nodiscard]] const io::Pack& pack() const { return pack_; }
  [[nodiscard]] std::optional<Time> next_look() const { return next_look_; }

  /// The file, once for each change. Editors remove a file as they save it, so that is no change.
  [[nodiscard]] std::optional<io::Path> look(Time now) {
    if (!next_look_ || now < *next_look_) return std::nullopt;
    next_look_ = now + std::chrono::milliseconds(400);
    const auto present = stamp();
    if (!present || std::exchange(seen_, present) == present) return std::nullopt;
    return io::to_path(pack_.file);
  }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] std::optional<Stamp> stamp() const {
    std::error_code error;
    const io::Path path = io::to_path(pack_.file);
    const Stamp found{std::filesystem::last_write_time(path, error),
                      std::filesystem::file_size(path, error)};
    return error ? std::nullopt : std::optional(found);
  }

  io::Pack pack_;
  std::optional<Stamp> seen_;
  std::optional<Time> next_look_;
};

}  // namespace alluvium::studio
