#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alluvium/error.hpp"

namespace alluvium {

/// How a world starts: as the TOML of a scene file says, or as it was saved. Give it to a
/// `SandWorld` or a `FluidWorld`. It never changes, copies share it, and any thread may use it. The
/// library has no codecs for pictures and meshes, so it refuses TOML that names one.
class Scene {
 public:
  enum class Kind : std::uint8_t { sand, fluid };

  // These throw an `Error` that gives the file, the line and the cause.

  /// `name` stands for the file in messages.
  [[nodiscard]] static Scene parse(std::string_view toml, std::string_view name = "scene");
  /// The bytes of an `.alv` file.
  [[nodiscard]] static Scene load(std::span<const std::uint8_t> save,
                                  std::string_view name = "save");
  /// A scene file or a save.
  [[nodiscard]] static Scene read(const std::filesystem::path& file);
  [[nodiscard]] static Scene built_in(std::string_view name);

  /// In alphabetical order.
  [[nodiscard]] static std::vector<std::string> built_in_names();

  Scene(const Scene&) = default;
  Scene& operator=(const Scene&) = default;

  /// The bytes of an `.alv` file of its world. It has no thumbnail.
  [[nodiscard]] std::vector<std::uint8_t> save() const;
  /// The same, to a file. Whatever goes wrong, that is the old one or the new one.
  void write(const std::filesystem::path& file) const;

  [[nodiscard]] Kind kind() const;
  /// The comment on its first line, if it has one.
  [[nodiscard]] std::string about() const;
  /// How many times faster than `SandWorld::ticks_per_second` it asks to be played, from 1/16
  /// to 16. A fluid's is 1.
  [[nodiscard]] double speed() const;

 private:
  friend struct SceneAccess;
  struct State;
  explicit Scene(State state);

  std::shared_ptr<const State> state_;
};

}  // namespace alluvium
