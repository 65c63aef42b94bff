#pragma once

#include <set>
#include <string>

#include "studio/controls/editor.hpp"
#include "tank/geometry/geometry.hpp"

namespace alluvium::studio {

/// The keys that act for as long as they are down: W, A, S, D, Q and E fly, and Enter holds the
/// tool down at a cursor that Shift and the arrows move.
class HeldKeys {
 public:
  /// A key is named by what a US keyboard has in its place.
  void set(const std::string& key, bool down, Editor* editor);
  void release_all(Editor* editor);
  /// The keys that are down have turned out to be a shortcut.
  void stop_flying() { down_.clear(); }

  [[nodiscard]] bool have_tool() const { return moved_tool_ || holds_tool_; }
  void give_up_tool() { moved_tool_ = false; }

  /// `editor` must outlive them.
  [[nodiscard]] Actions actions(Editor& editor, gpu::Region canvas, double scale);
  /// Right, up and forward.
  [[nodiscard]] fluid::Point way_to_fly() const;

 private:
  std::set<std::string> down_;
  Pixel cursor_;  ///< From the middle of the canvas.
  bool moved_tool_ = false;
  bool holds_tool_ = false;
};

}  // namespace alluvium::studio
