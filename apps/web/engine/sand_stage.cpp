#include "engine/sand_stage.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "studio/material_list.hpp"

namespace alluvium::web {
namespace {

Json numbers_of(std::span<const sand::Rect> rects, sand::Rect bounds) {
  std::vector<int> numbers;
  for (const sand::Rect whole : rects) {
    const sand::Rect rect = intersection(whole, bounds);
    if (!rect.empty()) numbers.insert(numbers.end(), {rect.x, rect.y, rect.width, rect.height});
  }
  return numbers;
}

template <class Box>
Json box_of(const std::optional<Box>& box) {
  return box ? Json{box->x, box->y, box->width, box->height} : Json();
}

}  // namespace

void check_cells(std::string_view what, int width, int height) {
  // With its history, such a world still fits in the 2 GiB that a page has.
  if (std::int64_t{width} * height <= std::int64_t{8192} * 4096) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format(
          "{}: a world of {} by {} cells needs the desktop app; a browser takes 8192 by 4096", what,
          width, height));
}

SandStage::SandStage(gpu::Device& device, studio::Preferences& preferences,
                     const studio::Source& source, int threads)
    : device_(&device),
      pump_({source, {.threads = threads}}),
      editor_(source.scene.def, preferences, [this](studio::Command command) {
        if (const auto* size = std::get_if<studio::Reshape>(std::get_if<studio::Edit>(&command)))
          check_cells("That size", size->width, size->height);
        pump_.send(std::move(command));
      }) {
  use_device(device);
}

void SandStage::use_device(gpu::Device& device) {
  device_ = &device;
  renderer_ =
      std::make_unique<render::SandRenderer>(device, device.window_format(), editor_.status().def);
  pump_.sandbox().picture_afresh();
}

bool SandStage::turn(bool may_publish) {
  const auto update = pump_.turn(may_publish);
  if (!update) return false;
  studio::show(*update, *renderer_);
  editor_.receive(*update);
  return true;
}

void SandStage::advance(std::int64_t count) {
  pause();
  studio::Sandbox& sandbox = pump_.sandbox();
  const auto start = std::chrono::steady_clock::now();
  sandbox.apply(studio::StepOnce{count});
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  ms_per_tick_ = spent.count() / static_cast<double>(std::max<std::int64_t>(count, 1));
}

Json SandStage::summary() {
  studio::Sandbox& sandbox = pump_.sandbox();
  while (sandbox.history().travelling()) sandbox.step();
  return io::describe_run(sandbox.world(), ms_per_tick_);
}

Json SandStage::draw(gpu::Region canvas) {
  device_->present(canvas.width, canvas.height, backdrop, [&](gpu::Pass& pass) {
    renderer_->draw(pass, editor_.view(std::chrono::steady_clock::now()));
  });
  return overlay();
}

Json SandStage::overlay() {
  const studio::Preview preview = editor_.preview();
  const render::SandView view = editor_.view({});
  const sand::Rect world{0, 0, editor_.status().def.width, editor_.status().def.height};
  const sand::Rect seen = intersection(editor_.viewport().visible(), world);
  std::vector<int> outline;
  for (const studio::Spot corner : preview.outline)
    outline.insert(outline.end(), {corner.x, corner.y});
  if (std::exchange(clip_, editor_.clipboard()) != editor_.clipboard()) ++clips_;
  return {{"kind", "sand"},
          {"origin", {view.x, view.y}},
          {"scale", view.scale},
          {"size", {world.width, world.height}},
          {"seen", box_of(std::optional(seen))},
          {"map", box_of(view.map)},
          {"cells", numbers_of(preview.cells, seen)},
          {"tint", css_colour(preview.tint)},
          {"outline", outline},
          {"emitters", numbers_of(preview.emitters, world)},
          {"selection", box_of(preview.selection)},
          {"clip", box_of(preview.clip)},
          {"clipNumber", clips_},
          {"label", preview.label},
          {"gliding", editor_.gliding()}};
}

Json SandStage::panel() {
  Json groups = Json::array();
  for (const studio::MaterialGroup& group : studio::list_materials(editor_.materials(), search_)) {
    Json members = Json::array();
    for (const sand::MaterialId id : group.members) {
      std::vector<std::string> shades;
      for (const std::uint8_t shade : std::to_array<std::uint8_t>({14, 6, 11, 8}))
        shades.push_back(css_colour(editor_.palette().colour({id, shade})));
      const sand::Material& material = editor_.materials()[id];
      members.push_back(
          {{"id", id}, {"name", material.name}, {"about", material.about}, {"shades", shades}});
    }
    groups.push_back({{"title", group.title}, {"members", members}});
  }
  return {
      {"kind", "sand"},
      {"materials", groups},
      {"material", editor_.material()},
      {"bestMatch", studio::best_match(editor_.materials(), search_).value_or(editor_.material())},
      {"zoom", editor_.zoom_text()},
      {"legend", legend_of(editor_)}};
}

Json SandStage::readouts() const {
  const studio::Status& status = editor_.status();
  std::vector<std::string> counts;
  counts.reserve(status.counts.size());
  for (const std::int64_t count : status.counts)
    counts.push_back(count > 0 ? studio::short_count(count) : "");
  const studio::Timeline& line = status.timeline;
  return {{"reading", editor_.reading()},
          {"counts", counts},
          {"timeline",
           {{"earliest", line.earliest},
            {"now", line.now},
            {"latest", line.latest},
            {"actions", line.actions},
            {"text", studio::seconds_back(line.latest - line.now)}}}};
}

}  // namespace alluvium::web
