#pragma once

#include <string>

#include "io/summaries/summary.hpp"
#include "sand/world/scene.hpp"

namespace alluvium::studio {

/// The materials that the user has added, which go along into each scene that is opened.
class OwnMaterials {
 public:
  /// Takes those of `after` that `before` lacks, and the changes to any that it has already.
  void note(const sand::Materials& before, const sand::Materials& after);
  void forget() { sections_.clear(); }
  [[nodiscard]] bool empty() const { return sections_.empty(); }

  /// A scene's own material of the same name wins. One that needs what the scene lacks is left out.
  [[nodiscard]] sand::Scene added_to(sand::Scene scene) const;

  [[nodiscard]] io::Json remember() const { return sections_; }
  void recall(const io::Json& sections) { sections.get_to(sections_); }

 private:
  std::vector<std::pair<std::string, std::string>> sections_;  ///< Names and texts, oldest first.
};

}  // namespace alluvium::studio
