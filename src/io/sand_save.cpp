#include "io/sand_save.hpp"

#include <limits>
#include <numeric>

#include "io/input.hpp"
#include "sand/checks.hpp"

namespace alluvium::io {
namespace {

using sand::TilePlanes;

/// In a tile's first byte, beside a bit for each plane that varies. A blank tile has just a zero.
constexpr std::uint8_t not_blank = 0x80;

constexpr std::uint8_t open_edges = 1;
constexpr std::uint8_t levelled = 2;

void write_def(BodyWriter& body, const sand::WorldDef& def) {
  body.numbers(def.width, def.height, def.seed, def.flutter,
               static_cast<std::uint8_t>((def.edges == sand::Edges::open ? open_edges : 0) |
                                         (def.levelling ? levelled : 0)));
}

void read_def(BodyReader& body, sand::WorldDef& def) {
  std::uint8_t switches = 0;
  body.numbers(def.width, def.height, def.seed, def.flutter, switches);
  require(switches <= (open_edges | levelled), "it has a setting that does not exist");
  def.edges = (switches & open_edges) != 0 ? sand::Edges::open : sand::Edges::wall;
  def.levelling = (switches & levelled) != 0;
}

void transfer_progress(auto& body, auto& snapshot) {
  body.numbers(snapshot.tick);
  body.list(snapshot.emitters, std::numeric_limits<std::uint32_t>::max(),
            [](auto& part, auto& emitter) {
              part.numbers(emitter.material, emitter.rect.x, emitter.rect.y, emitter.rect.width,
                           emitter.rect.height, emitter.rate, emitter.velocity.x,
                           emitter.velocity.y, emitter.until);
            });
}

void write_planes(BodyWriter& body, const TilePlanes& tile) {
  std::uint8_t varied = not_blank;
  for (int i = 0; i < TilePlanes::count; ++i) {
    if (std::ranges::count(tile.planes[i], tile.planes[i][0]) < sand::tile_cells)
      varied |= static_cast<std::uint8_t>(bit(i));
  }
  body.numbers(varied);
  for (int i = 0; i < TilePlanes::count; ++i)
    body.block(std::span(tile.planes[i]).first((varied & bit(i)) != 0 ? sand::tile_cells : 1));
}

void read_planes(BodyReader& body, TilePlanes& tile, const sand::WorldDef& def) {
  const auto varied = body.next<std::uint8_t>();
  for (int i = 0; i < TilePlanes::count && varied != 0; ++i) {
    if ((varied & bit(i)) != 0) {
      body.block(std::span(tile.planes[i]));
    } else {
      tile.planes[i].fill(body.next<std::uint8_t>());
    }
  }
  sand::check_material(def, std::ranges::max(tile.planes[0]));
}

}  // namespace

void write_sand(BodyWriter& body, const sand::Scene& scene) {
  const sand::Snapshot& snapshot = *scene.saved;
  body.text(scene.about);
  body.text(snapshot.def.materials->text());
  write_def(body, snapshot.def);
  transfer_progress(body, snapshot);
  TilePlanes planes;
  for (int band = 0; band < snapshot.bands(); ++band) {
    for (int strip = 0; strip < snapshot.strips(); ++strip) {
      if (snapshot.tile(strip, band) == nullptr) {
        body.numbers(std::uint8_t{0});
        continue;
      }
      snapshot.read(strip, band, planes);
      write_planes(body, planes);
    }
  }
}

sand::Scene read_sand(BodyReader& body) {
  sand::Scene scene;
  std::string materials;
  body.text(scene.about);
  body.text(materials);
  require(materials.size() <= max_scene_bytes, "its materials are longer than the limit");
  if (materials != sand::Materials::built_in_text())
    scene.def.materials = sand::Materials::parse(materials, "its materials");
  read_def(body, scene.def);
  sand::check(scene.def);

  sand::Snapshot snapshot(scene.def);
  transfer_progress(body, snapshot);
  check_range("the tick", static_cast<double>(snapshot.tick), 0, 0x1p62);
  for (const sand::Emitter& emitter : snapshot.emitters) sand::check(emitter, scene.def);
  const auto meter = std::make_shared<sand::Weight::Meter::element_type>();
  std::vector<int> strips(snapshot.strips());
  std::iota(strips.begin(), strips.end(), 0);
  for (int band = 0; band < snapshot.bands(); ++band)
    snapshot.rewrite(band, strips, meter,
                     [&](int, TilePlanes& tile) { read_planes(body, tile, scene.def); });
  scene.saved = std::make_shared<const sand::Snapshot>(std::move(snapshot));
  return scene;
}

}  // namespace alluvium::io
