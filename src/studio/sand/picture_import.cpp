#include "studio/sand/picture_import.hpp"

#include "core/resample.hpp"
#include "io/scenes/sand_scene_file.hpp"
#include "studio/sand/material_list.hpp"
#include "studio/sand/sand_editor.hpp"

namespace alluvium::studio {
namespace {

constexpr int preview_side = 480;
constexpr std::size_t buttons_in_a_row = 4;

}  // namespace

PictureImport::PictureImport(std::string name, const Picture& picture, sand::WorldDef world)
    : name_(std::move(name)), world_(std::move(world)) {
  const sand::Materials& materials = *world_.materials;
  const sand::Rect rect = sand::fitted_rect(picture, world_.width, world_.height);
  width_ = std::min(rect.width, picture.width);
  height_ = std::min(rect.height, picture.height);
  const bool drawing = sand::is_drawing(picture, materials);
  picture_ = drawing ? picture : sampled(picture, width_, height_);
  // A picture of a world comes back as that world.
  nearest_ = drawing || sand::is_drawn_in(picture_, materials);
  if (!nearest_) picture_ = averaged(picture, width_, height_);
  dither_ = !drawing;

  kept_ = materials.find("sand").value_or(kept_);
  for (int id = 0; id < materials.size(); ++id) {
    const bool usual = id < sand::usual_picture_materials;
    const bool calm =
        usual && !materials[id].mortal() && !materials[id].heat && materials[id].glow == 0;
    if (drawing ? usual : nearest_ || calm) chosen_.push_back(static_cast<sand::MaterialId>(id));
  }
  if (drawing) usual_ = chosen_;
}

sand::PictureStyle PictureImport::style() const {
  if (nearest_ && chosen_ == usual_) return {.dither = dither_};
  if (nearest_) return {.materials = chosen_, .dither = dither_};
  return {.keep_colours = kept_, .dither = dither_};
}

Action PictureImport::material_button(sand::MaterialId id) {
  const sand::Material& material = (*world_.materials)[id];
  const auto press = [this, id] {
    if (!nearest_) {
      kept_ = id;
    } else if (std::erase(chosen_, id) == 0 || chosen_.empty()) {
      chosen_.insert(std::ranges::lower_bound(chosen_, id), id);
    }
  };
  return {material.name,
          material.about,
          {},
          {},
          press,
          nearest_ || can_keep_colours(material),
          nearest_ ? std::ranges::count(chosen_, id) > 0 : id == kept_};
}

Section PictureImport::options() {
  Section section{
      "Picture",
      {Control::of(Setting::one_of("",
                                   "One material in the picture's colours, or for each pixel the "
                                   "material that looks most like it.",
                                   {"Keep its colours", "Nearest materials"}),
                   nearest_),
       Control::of({"Dither", "Mixes grains, so that from afar they have the picture's colour.",
                    Setting::Kind::toggle},
                   dither_)}};
  Actions row;
  const auto add = [&](sand::MaterialId id) {
    row.push_back(material_button(id));
    if (row.size() == buttons_in_a_row) section.rows.emplace_back(std::exchange(row, {}));
  };
  for (const MaterialGroup& group : list_materials(*world_.materials))
    std::ranges::for_each(group.members, add);
  add(sand::empty_id);
  if (!row.empty()) section.rows.emplace_back(row);
  return section;
}

sand::Clip PictureImport::clip_of(const Picture& picture, int width, int height) const {
  const sand::World world = sand::build_world(
      io::picture_scene(picture, {.width = width, .height = height, .materials = world_.materials},
                        style()),
      {.threads = 1});
  return {world, world.bounds()};
}

const std::shared_ptr<const Picture>& PictureImport::preview() {
  if (std::exchange(previewed_, style()) != style() || !preview_) {
    const auto [width, height] =
        fit_within(picture_.width, picture_.height, std::min(width_, preview_side),
                   std::min(height_, preview_side));
    preview_ =
        std::make_shared<const Picture>(picture_of(clip_of(picture_, width, height), preview_side));
  }
  return preview_;
}

sand::Scene PictureImport::scene() const { return io::picture_scene(picture_, world_, style()); }

std::shared_ptr<const sand::Clip> PictureImport::clip() const {
  return std::make_shared<const sand::Clip>(clip_of(picture_, width_, height_));
}

}  // namespace alluvium::studio
