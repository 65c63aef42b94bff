#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "io/scenes/scene_file.hpp"

namespace alluvium::studio {

/// A folder of saves that nobody asked for. Each running app holds a lock on its own, so those
/// without one were left by an app that ended with unsaved work. Use it from one thread at a time.
class Autosaves {
 public:
  struct Orphan {
    io::Path path;
    std::string name;  ///< Of its world.
    std::chrono::seconds age;
  };

  explicit Autosaves(io::Path folder);
  ~Autosaves();
  Autosaves(const Autosaves&) = delete;
  Autosaves& operator=(const Autosaves&) = delete;

  /// It replaces the last that went into the same slot.
  void keep(std::size_t slot, const std::string& name, const io::Scene& saved);
  void drop(std::size_t slot);
  /// The newest first.
  [[nodiscard]] std::vector<Orphan> orphans() const;
  void remove(const Orphan& orphan) const;

 private:
  [[nodiscard]] io::Path lock_path(const std::string& owner) const;

  io::Path folder_;
  std::string owner_;
  std::unique_ptr<platform::File> lock_;
  std::vector<io::Path> slots_;
};

/// Only the letters, digits and dashes of a name's last part, without an extension.
[[nodiscard]] std::string file_stem_for(const std::string& name);

}  // namespace alluvium::studio
