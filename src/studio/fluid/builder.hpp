#pragma once

#include <functional>

#include "studio/controls/controls.hpp"
#include "studio/fluid/fluid_sandbox.hpp"

namespace alluvium::studio {

/// Where things in the tank are on the canvas.
struct Sight {
  const Camera& camera;
  const fluid::Tank& tank;
  gpu::Region canvas;
  double scale = 1;  ///< Of the interface.

  /// In the world's frame.
  [[nodiscard]] Ray ray_through(Pixel pixel) const {
    return camera.ray_through(pixel.x - canvas.x, pixel.y - canvas.y, canvas.width, canvas.height);
  }
  /// A point of the world, and the pixels that a metre has there. None if it is behind the eye.
  [[nodiscard]] std::optional<std::pair<Pixel, double>> see(const fluid::Point& point) const;
};

/// Adds rows of buttons that choose among the liquids up to one, and perhaps the grains.
void offer_stuffs(Section& section, NewThing::Stuff& chosen,
                  std::optional<NewThing::Stuff> last_liquid, bool with_grains);

/// The tools that build a fluid scene. A drag shows an outline, and changes the scene when it ends.
class Builder {
 public:
  enum class Tool : std::uint8_t { add, move, turn, size };

  Builder(const FluidStatus& status, std::function<void(FluidCommand)> send)
      : status_(status), send_(std::move(send)) {}

  /// After each update.
  void follow();

  void press(Tool tool, const Sight& sight, Pixel pixel);
  /// With `upright`, a move or a change of size is only up or down.
  void drag(const Sight& sight, Pixel pixel, bool upright);
  void release();
  /// Drops a drag, or else the selection. Says whether there was either.
  bool cancel();

  [[nodiscard]] Section options(Tool tool);
  void draw(DrawList& list, const Sight& sight, Pixel pointer) const;

 private:
  struct Drag {
    Tool tool;
    Pixel from;
    fluid::Point grabbed;  ///< In the tank.
    Placement before;
    Placement now;
    bool has_moved = false;
  };

  [[nodiscard]] const Thing* selected() const;
  [[nodiscard]] Seen as_seen(const Thing& thing) const {
    return {thing.id, thing.placement, status_.edits};
  }
  void send(const FluidCommand& command);
  [[nodiscard]] Section new_thing_options();
  void add_sliders(Section& section, Tool tool, const Thing& thing);

  const FluidStatus& status_;
  std::function<void(FluidCommand)> send_;
  NewThing new_thing_;
  std::optional<ThingId> selection_;
  std::optional<Seen> picked_;  ///< Since the last command.
  std::optional<Drag> drag_;
  std::pair<DocumentId, std::int64_t> seen_;  ///< The document, and its edits.
};

}  // namespace alluvium::studio
