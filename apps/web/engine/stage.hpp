#pragma once

#include "engine/descriptions.hpp"
#include "io/scenes/scene_file.hpp"
#include "studio/editor.hpp"

namespace alluvium::web {

/// The sand world or the fluid, in the page: a sandbox, an editor and a renderer.
class Stage {
 public:
  Stage() = default;
  virtual ~Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  [[nodiscard]] virtual studio::Editor& editor() = 0;
  /// As `Pump::wait`.
  [[nodiscard]] virtual std::optional<std::int64_t> wait() const = 0;
  virtual void rest() = 0;
  /// Returns what is to be drawn over the world.
  [[nodiscard]] virtual Json draw(gpu::Region canvas) = 0;
  /// What changes only when the user acts, and what changes as the world runs.
  [[nodiscard]] virtual Json panel() = 0;
  [[nodiscard]] virtual Json readouts() const = 0;

  // These may wait for the GPU, and only one of them may be under way.

  /// Says whether the picture has changed.
  virtual bool turn(bool may_publish) = 0;
  virtual void pause() = 0;
  /// Ticks of sand, or frames of fluid.
  virtual void advance(std::int64_t count) = 0;
  [[nodiscard]] virtual io::Scene save() = 0;
  [[nodiscard]] virtual Json summary() = 0;
};

inline constexpr Colour backdrop{15, 16, 21};

}  // namespace alluvium::web
