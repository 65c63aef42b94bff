#pragma once

#include <map>

#include "core/picture.hpp"
#include "io/summaries/summary.hpp"
#include "studio/controls/editor.hpp"

namespace alluvium::web {

using io::Json;

/// The studio's descriptions as JSON, as apps/web/src/protocol.ts declares it. Each control and
/// action gets an id, by which it is found again in a fresh description.
class Describer {
 public:
  [[nodiscard]] Json describe(const studio::Controls& controls);
  [[nodiscard]] Json describe(const studio::Section& section);
  [[nodiscard]] Json describe(const studio::Actions& actions, const std::string& group);
  [[nodiscard]] Json describe(const studio::Action& action, const std::string& id);

  /// Null if it is no longer offered.
  [[nodiscard]] const studio::Control* control(const std::string& id) const;
  [[nodiscard]] const studio::Action* action(const std::string& id) const;

 private:
  [[nodiscard]] Json describe(const studio::Control& control, const std::string& group);

  std::map<std::string, studio::Control> controls_;
  std::map<std::string, studio::Action> actions_;
};

/// Null if its picture needs none.
[[nodiscard]] Json legend_of(const studio::Editor& editor);

/// Its image is known by that number.
[[nodiscard]] Json describe(const studio::DrawList& list, int image_number);

/// "#rrggbbaa".
[[nodiscard]] std::string css_colour(Colour colour);

}  // namespace alluvium::web
