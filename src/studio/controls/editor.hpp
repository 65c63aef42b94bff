#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gpu/gpu.hpp"
#include "io/summaries/summary.hpp"
#include "studio/controls/controls.hpp"
#include "studio/controls/draw_list.hpp"

namespace alluvium::studio {

enum class Button : std::uint8_t { left, middle, right };

struct Modifiers {
  bool shift = false;
  bool control = false;
  bool alt = false;
};

/// A use of the pointer, and what it does.
using Gesture = std::pair<std::string, std::string>;

/// A bar of colours that says what those of the picture mean.
struct Legend {
  std::string title;
  std::function<Colour(double share)> colour_at;  ///< From 0 to 1.
  std::vector<std::string> labels;                ///< Evenly spread, from end to end.
};

/// Turns the pointer and the controls into commands for a sandbox, and holds what the user has
/// chosen. It lives on the front end's thread.
class Editor {
 public:
  Editor() = default;
  virtual ~Editor() = default;
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  /// Where the world is drawn, and how much larger than usual the interface is.
  virtual void set_canvas(gpu::Region canvas, double scale) = 0;

  /// The pointer is over the canvas, or is dragging from it.
  virtual void move(Pixel pixel, Modifiers modifiers) = 0;
  virtual void leave() {}
  /// At the last move. One button is down at a time.
  virtual void press(Button button) = 0;
  virtual void release() = 0;
  virtual void wheel(double notches) = 0;
  /// Two fingers have moved by `shift` to `centre`, and spread by `factor`.
  virtual void pinch(Pixel centre, Pixel shift, double factor) = 0;
  /// The press turns out to have been the first finger of two.
  virtual void abandon() { release(); }
  /// Drops what is under way, and says whether anything was.
  virtual bool cancel() { return false; }

  virtual void set_paused(bool paused) = 0;

  [[nodiscard]] virtual Controls controls() = 0;
  [[nodiscard]] virtual DrawList draw_list() const = 0;
  [[nodiscard]] virtual std::vector<Gesture> gestures() const = 0;
  /// What two fingers do.
  [[nodiscard]] virtual const char* pinch_meaning() const = 0;
  /// What the tool in hand does.
  [[nodiscard]] virtual std::string hint() const = 0;
  /// How the simulation is doing.
  [[nodiscard]] virtual std::string pace(double frames_per_second) const = 0;
  [[nodiscard]] virtual std::optional<Legend> legend() const = 0;
  // Each is empty if there is nothing to say: of what is under the pointer; of the zoom; over the
  // picture; and in the place of a timeline.
  [[nodiscard]] virtual std::string reading() const { return {}; }
  [[nodiscard]] virtual std::string zoom_text() const { return {}; }
  [[nodiscard]] virtual std::string message() const { return {}; }
  [[nodiscard]] virtual std::string progress() const { return {}; }

  /// What the user has chosen that is no part of the world, such as the camera, for the next start.
  [[nodiscard]] virtual io::Json remember() const = 0;
  /// Just after the same world has been opened. It may throw if the choices are damaged.
  virtual void recall(const io::Json& choices) = 0;
};

}  // namespace alluvium::studio
