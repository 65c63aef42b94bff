#include "studio/history/edit.hpp"

#include <algorithm>
#include <ranges>

#include "sand/cells/checks.hpp"
#include "sand/world/flood.hpp"

namespace alluvium::studio {
namespace {

constexpr int degrees_a_dab = 48;
/// The share of the cells under a heat or cool brush that each dab turns into something else.
constexpr double turned_a_dab = 1.0 / 12;

void check_coordinates(std::initializer_list<int> values) {
  for (const int value : values)
    check_range("a coordinate", value, -2 * sand::max_coordinate, 2 * sand::max_coordinate);
}

class Applier {
 public:
  Applier(sand::World& world, std::uint64_t salt) : world_(world), salt_(salt) {}

  void operator()(const Mark& /*mark*/) const {}

  void operator()(const DrawLine& draw) const { ink(trace(draw.line), draw.ink); }

  void operator()(const Stir& stir) const {
    for (const sand::Rect rect : trace(stir.line)) world_.stir(rect, stir.velocity);
  }

  void operator()(const DrawRectangle& draw) const {
    check_coordinates({draw.rect.x, draw.rect.y, draw.rect.width, draw.rect.height, draw.border});
    ink(cells_of(draw), {.material = draw.material, .loose = draw.loose, .facing = draw.facing});
  }

  void operator()(const Fill& fill) const {
    const sand::Cell cell = world_.cell(fill.x, fill.y);
    if (cell.material == fill.material && !fill.loose && !cell.facing) return;
    paint(sand::flood(world_, fill.x, fill.y),
          {.material = fill.material, .facing = fill.facing, .loose = fill.loose, .recasts = true});
  }

  void operator()(const Click& click) const { world_.click(click.x, click.y); }

  void operator()(const PlaceEmitter& place) const {
    if (overlap(place.emitter.rect, world_.bounds())) world_.add_emitter(place.emitter);
  }

  void operator()(const Loosen& loosen) const {
    world_.loosen(loosen.rect);
    world_.make_bodies();
  }

  void operator()(const PlacePin& place) const { world_.add_pin(place.pin); }
  void operator()(const RemovePin& pin) const { world_.remove_pins({pin.x, pin.y, 1, 1}); }

  void operator()(const GrabBody& grab) const { world_.grab(grab.x, grab.y); }
  void operator()(const DragBody& drag) const { world_.drag(drag.x, drag.y); }
  void operator()(const ReleaseBody& /*release*/) const { world_.release(); }
  void operator()(const LaunchBody& launch) const {
    world_.launch(launch.x, launch.y, launch.velocity, launch.spin);
  }

  void operator()(const Paste& paste) const {
    check_coordinates({paste.x, paste.y});
    if (!paste.clip) return;
    // Or copies that are put side by side in a pause would be one body.
    if (std::ranges::any_of(paste.clip->cells.pixels, sand::is_loose)) world_.make_bodies();
    paste.clip->paste(world_, paste.x, paste.y);
  }

  void operator()(const Move& move) const {
    const Raster<sand::PackedCell>& lifted = move.lifted->cells;
    std::vector<sand::PackedCell> row(lifted.width);
    move.lifted->make_room(world_, move.x, move.y);
    for (int y = 0; y < lifted.height; ++y) {
      world_.read_cells(move.x, move.y + y, row);
      for (int x = 0; x < lifted.width; ++x) {
        if (lifted.at(x, y).material != sand::empty_id) row[x] = move.uncovered->cells.at(x, y);
      }
      world_.write_cells(move.x, move.y + y, row);
    }
    lift_emitters(move);
    for (const sand::Pin& pin : move.lifted->pins)
      world_.remove_pins({move.x + pin.x, move.y + pin.y, 1, 1});
    move.placed->paste(world_, move.x + move.dx, move.y + move.dy);
  }

  void operator()(const Reshape& reshape) const {
    sand::WorldDef def = world_.def();
    def.width = reshape.width;
    def.height = reshape.height;
    def.edges = reshape.edges;
    def.flutter = reshape.flutter;
    def.levelling = reshape.levelling;
    def.air = reshape.air;
    def.collapse = reshape.collapse;
    world_.reshape(def);
  }

  void operator()(const SetMaterials& change) const {
    sand::WorldDef def = world_.def();
    def.materials = change.materials;
    world_.reshape(def);
  }

  void operator()(const Clear& /*clear*/) const { world_.restore(sand::Snapshot(world_.def())); }

  void operator()(const Load& load) const { sand::start_scene(world_, load.source->scene); }

 private:
  [[nodiscard]] std::vector<sand::Rect> trace(const sand::Line& line) const {
    check_coordinates({line.x0, line.y0, line.x1, line.y1});
    check_range("a line's width", line.width, 1, sand::max_world_side);
    return sand::cover(line, world_.width(), world_.height());
  }

  void lift_emitters(const Move& move) const {
    std::vector<sand::Emitter> staying(world_.emitters().begin(), world_.emitters().end());
    for (const sand::Emitter& lifted : move.lifted->emitters) {
      const auto [x, y, width, height] = lifted.rect;
      const sand::Rect rect =
          intersection({move.x + x, move.y + y, width, height}, world_.bounds());
      const auto found =
          std::ranges::find_if(staying | std::views::reverse, [&](const sand::Emitter& other) {
            return other.rect == rect && other.material == lifted.material;
          });
      if (found != staying.rend()) staying.erase(std::prev(found.base()));
    }
    world_.remove_emitters(world_.bounds());
    for (const sand::Emitter& emitter : staying) world_.add_emitter(emitter);
  }

  void paint(std::span<const sand::Rect> cells, sand::Paint coat) const {
    coat.layer = salt_;
    for (const sand::Rect rect : cells) world_.paint(rect, coat);
  }

  void ink(std::span<const sand::Rect> cells, const Ink& ink) const {
    sand::check_material(world_.def(), ink.material);
    if (ink.effect == Effect::heat || ink.effect == Effect::cool) {
      temper(cells, ink.effect == Effect::heat);
      return;
    }
    const sand::Material& material = world_.materials()[ink.material];
    sand::Paint coat{.material = ink.material, .fill = ink.fill, .facing = ink.facing};
    if (ink.effect == Effect::replace) {
      coat.recasts = true;
      coat.spares.set(ink.target);
      if (ink.target != sand::empty_id) coat.spares.flip();
    } else if (material.falls() || material.rises()) {
      coat.spares.set().reset(sand::empty_id);
      // A creature can be put into a pool.
      for (int id = 0; material.faces && id < world_.materials().size(); ++id)
        if (world_.materials()[id].kind == sand::Kind::liquid) coat.spares.reset(id);
    } else if (ink.loose && material.kind == sand::Kind::solid) {
      coat.loose = true;
      for (int id = 0; id < world_.materials().size(); ++id)
        coat.spares[id] = world_.materials()[id].kind == sand::Kind::solid;
    } else if (material.electric == sand::Electric::wire) {
      // It is drawn from one part to another, and must not wipe them out.
      for (int id = 0; id < world_.materials().size(); ++id) {
        const sand::Material& part = world_.materials()[id];
        coat.spares[id] = part.clicked || (part.electric != sand::Electric::none &&
                                           part.shelf == sand::Shelf::machines);
      }
    }
    // Painting a cell again would give it a new shade, and a held brush would shimmer.
    if (ink.facing == sand::Facing::either) coat.spares.set(ink.material);
    paint(cells, coat);
    if (ink.effect == Effect::paint && ink.material == sand::empty_id) {
      for (const sand::Rect rect : cells) {
        world_.remove_emitters(rect);
        world_.remove_pins(rect);
      }
    }
  }

  void temper(std::span<const sand::Rect> cells, bool hot) const {
    for (const sand::Rect rect : cells) world_.add_heat(rect, hot ? degrees_a_dab : -degrees_a_dab);
    for (int id = 0; id < world_.materials().size(); ++id) {
      const sand::Material& material = world_.materials()[id];
      const auto result = hot ? material.torched : material.chilled;
      if (!result) continue;
      // One flame that is left would light all the rest again.
      const bool flame = !hot && material.kind == sand::Kind::fire;
      sand::Paint coat{
          .material = *result, .fill = flame ? 1 : turned_a_dab, .layer = mix(salt_) + id};
      coat.spares.set().reset(id);
      for (const sand::Rect rect : cells) world_.paint(rect, coat);
    }
  }

  sand::World& world_;
  std::uint64_t salt_;
};

}  // namespace

void apply_edit(sand::World& world, const Edit& edit, std::uint64_t salt) {
  std::visit(Applier(world, salt), edit);
}

std::vector<sand::Rect> cells_of(const DrawRectangle& rectangle) {
  const auto [x, y, width, height] = rectangle.rect;
  const int border = rectangle.border;
  if (border <= 0 || 2 * border >= std::min(width, height)) return {rectangle.rect};
  return {{x, y, width, border},
          {x, y + border, border, height - (2 * border)},
          {x + width - border, y + border, border, height - (2 * border)},
          {x, y + height - border, width, border}};
}

}  // namespace alluvium::studio
