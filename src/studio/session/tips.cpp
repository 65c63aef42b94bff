// The part of `Session` that shows a newcomer what to try.

#include <array>

#include "studio/session/session.hpp"

namespace alluvium::studio {
namespace {

constexpr std::array tips{
    "Drag anywhere to pour sand. Then try water, fire or lava from the palette.",
    "Set a tree alight, or erase the foot of a tower: what is cut loose falls.",
    "Click a switch to flip it. Batteries, wire and pumps are under Machines.",
    "Sow acorns on soil and drop fish in the lake. They are under Life.",
    "Nothing is lost: Undo and the timeline go back. The gallery has more worlds."};

}  // namespace

std::string Session::tip() const {
  const bool is_shown =
      preferences_.tips && shown_ == WorldKind::sand && notice_.empty() && dialog_ == Dialog::none;
  return is_shown ? tips.at(tip_) : "";
}

void Session::next_tip() {
  if (++tip_ == tips.size()) end_tips();
}

void Session::end_tips() {
  tip_ = 0;
  preferences_.tips = false;
}

}  // namespace alluvium::studio
