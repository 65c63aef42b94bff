#pragma once

#include "sand/world/clip.hpp"
#include "sand/world/scene.hpp"
#include "studio/controls/controls.hpp"

namespace alluvium::studio {

/// A picture on its way into a sand world, while the user chooses how.
class PictureImport {
 public:
  PictureImport(std::string name, const Picture& picture, sand::WorldDef world);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Section options();
  /// As the cells will look, within 480 pixels a side. It is another object after each change.
  [[nodiscard]] const std::shared_ptr<const Picture>& preview();
  /// A world like the present one, with nothing but the picture in it.
  [[nodiscard]] sand::Scene scene() const;
  [[nodiscard]] std::shared_ptr<const sand::Clip> clip() const;

 private:
  [[nodiscard]] sand::PictureStyle style() const;
  [[nodiscard]] sand::Clip clip_of(const Picture& picture, int width, int height) const;
  [[nodiscard]] Action material_button(sand::MaterialId id);

  std::string name_;
  Picture
      picture_;  ///< Made smaller to fit the world, unless it is a drawing, whose lines would fade.
  int width_ = 0;  ///< In cells.
  int height_ = 0;
  sand::WorldDef world_;
  bool nearest_ = false;
  bool dither_ = true;
  sand::MaterialId kept_ = sand::wall_id;
  std::vector<sand::MaterialId> chosen_;
  std::vector<sand::MaterialId> usual_;  ///< A drawing's first choice, which stands for no choice.
  sand::PictureStyle previewed_;
  std::shared_ptr<const Picture> preview_;
};

}  // namespace alluvium::studio
