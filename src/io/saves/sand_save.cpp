#include "io/saves/sand_save.hpp"

#include <limits>
#include <numeric>

#include "io/saves/saved_bodies.hpp"
#include "io/saves/saved_materials.hpp"
#include "sand/cells/checks.hpp"

namespace alluvium::io {
namespace {

using sand::TilePlanes;

/// In a tile's first byte, beside a bit for each plane that varies. A blank tile has just a zero.
constexpr std::uint8_t not_blank = 0x80;

constexpr std::uint8_t open_edges = 1;
constexpr std::uint8_t levelled = 2;
constexpr std::uint8_t airless = 4;
constexpr std::uint8_t standing = 8;

void write_def(ByteWriter& stream, const sand::WorldDef& def) {
  stream.numbers(
      def.width, def.height, def.seed, def.flutter,
      static_cast<std::uint8_t>((def.edges == sand::Edges::open ? open_edges : 0) |
                                (def.levelling ? levelled : 0) | (def.air ? 0 : airless) |
                                (def.collapse ? 0 : standing)));
}

void read_def(ByteReader& stream, sand::WorldDef& def) {
  std::uint8_t switches = 0;
  stream.numbers(def.width, def.height, def.seed, def.flutter, switches);
  require(switches <= (open_edges | levelled | airless | standing),
          "it has a setting that does not exist");
  def.edges = (switches & open_edges) != 0 ? sand::Edges::open : sand::Edges::wall;
  def.levelling = (switches & levelled) != 0;
  def.air = (switches & airless) == 0;
  def.collapse = (switches & standing) == 0;
}

void transfer_emitters(auto& stream, auto& emitters) {
  stream.list(emitters, std::numeric_limits<std::uint32_t>::max(), [](auto& part, auto& emitter) {
    part.numbers(emitter.material, emitter.rect.x, emitter.rect.y, emitter.rect.width,
                 emitter.rect.height, emitter.rate, emitter.velocity.x, emitter.velocity.y,
                 emitter.until);
  });
}

/// Without it, the emitters and then the actors are numbered from 1.
void transfer_handles(auto& stream, auto& snapshot) {
  stream.numbers(snapshot.props.last_handle);
  for (auto& emitter : snapshot.emitters) stream.numbers(emitter.id);
}

void transfer_unloaded(auto& stream, auto& rects) {
  stream.list(rects, 1 << 20, [](auto& part, auto& rect) {
    part.numbers(rect.x, rect.y, rect.width, rect.height);
  });
}

void write_props(ByteWriter& payload, const sand::Snapshot& snapshot) {
  const sand::Props& props = snapshot.props;
  if (!props.actors.empty() || !props.bombs.empty())
    write_section(payload, "CAST", [&](ByteWriter& stream) { sand::transfer_cast(stream, props); });
  if (props.last_handle != 0)
    write_section(payload, "keys", [&](ByteWriter& stream) { transfer_handles(stream, snapshot); });
  if (!props.unloaded.empty())
    write_section(payload, "away",
                  [&](ByteWriter& stream) { transfer_unloaded(stream, props.unloaded); });
}

void read_props(const Sections& sections, sand::Snapshot& snapshot) {
  sand::Props& props = snapshot.props;
  if (sections.has("CAST"))
    sections.read("CAST", [&](ByteReader& stream) { sand::transfer_cast(stream, props); });
  if (auto stream = sections.find("keys")) {
    transfer_handles(*stream, snapshot);
  } else {
    for (sand::Emitter& emitter : snapshot.emitters) emitter.id = props.new_handle();
    for (sand::Actor& actor : props.actors) actor.id = props.new_handle();
  }
  if (auto stream = sections.find("away")) transfer_unloaded(*stream, props.unloaded);
  check(props, snapshot.def);
}

static_assert(std::ranges::max(sand::plane_groups, {}, &sand::PlaneGroup::count).count <= 7,
              "a part with more planes needs two groups");

void write_planes(ByteWriter& stream, std::span<const sand::Plane> planes) {
  std::uint8_t varied = 0;
  for (int i = 0; i < std::ssize(planes); ++i) {
    if (!sand::is_uniform(std::span(planes[i])))
      varied |= static_cast<std::uint8_t>(not_blank | bit(i));
    if (planes[i][0] != 0) varied |= not_blank;
  }
  stream.numbers(varied);
  for (int i = 0; i < std::ssize(planes) && varied != 0; ++i)
    stream.block(std::span(planes[i]).first((varied & bit(i)) != 0 ? sand::tile_cells : 1));
}

void read_planes(ByteReader& stream, std::span<sand::Plane> planes) {
  const auto varied = stream.next<std::uint8_t>();
  for (int i = 0; i < std::ssize(planes) && varied != 0; ++i) {
    if ((varied & bit(i)) != 0) {
      stream.block(std::span(planes[i]));
    } else {
      planes[i].fill(stream.next<std::uint8_t>());
    }
  }
}

void write_tiles(ByteWriter& stream, const sand::Snapshot& snapshot, sand::PlaneGroup group) {
  TilePlanes tile;
  for (int band = 0; band < snapshot.bands(); ++band) {
    for (int strip = 0; strip < snapshot.strips(); ++strip) {
      if (snapshot.tile(strip, band) == nullptr) {
        stream.numbers(std::uint8_t{0});
        continue;
      }
      snapshot.read(strip, band, tile);
      write_planes(stream, tile.row(group).planes);
    }
  }
}

/// A part that is newer than the save has no section, and starts with nothing.
void read_tiles(const Sections& sections, const SavedMaterials& materials,
                const sand::Weight::Meter& meter, sand::Snapshot& snapshot) {
  require(sections.has(sand::Cells::group.tag), "it has no cells");
  std::vector<std::pair<sand::PlaneGroup, ByteReader>> parts;
  for (const sand::PlaneGroup& group : sand::plane_groups) {
    if (const auto stream = sections.find(group.tag)) parts.emplace_back(group, *stream);
  }
  std::vector<int> strips(snapshot.strips());
  std::iota(strips.begin(), strips.end(), 0);
  for (int band = 0; band < snapshot.bands(); ++band) {
    snapshot.rewrite(band, strips, meter, [&](int /*strip*/, TilePlanes& tile) {
      for (auto& [group, stream] : parts) read_planes(stream, tile.row(group).planes);
      materials.carry_over(tile);
    });
  }
  for (const auto& [group, stream] : parts) require(stream.at_end(), "it has too many tiles");
}

}  // namespace

void write_sand(ByteWriter& payload, const sand::Scene& scene) {
  const sand::Snapshot& snapshot = *scene.saved;
  write_section(payload, "SAND", [&](ByteWriter& stream) {
    write_def(stream, snapshot.def);
    stream.numbers(snapshot.tick);
  });
  write_section(payload, "pace", [&](ByteWriter& stream) { stream.numbers(scene.speed); });
  write_materials(payload, *snapshot.def.materials);
  write_section(payload, "EMIT",
                [&](ByteWriter& stream) { transfer_emitters(stream, snapshot.emitters); });
  write_props(payload, snapshot);
  if (snapshot.bodies)
    write_section(payload, "BODY",
                  [&](ByteWriter& stream) { write_roster(stream, snapshot.roster()); });
  for (const sand::PlaneGroup& group : sand::plane_groups)
    write_section(payload, group.tag,
                  [&](ByteWriter& stream) { write_tiles(stream, snapshot, group); });
}

sand::Scene read_sand(const Sections& sections,
                      const std::shared_ptr<const sand::Materials>& built_in) {
  std::vector<std::string_view> known{"SAND", "MATS", "EMIT", "BODY", "CAST"};
  for (const sand::PlaneGroup& group : sand::plane_groups) known.push_back(group.tag);
  sections.expect_only(known);

  sand::Scene scene;
  const SavedMaterials materials(sections, built_in);
  scene.def.materials = materials.table();
  std::int64_t tick = 0;
  sections.read("SAND", [&](ByteReader& stream) {
    read_def(stream, scene.def);
    stream.numbers(tick);
  });
  sand::check(scene.def);
  check_range("the tick", static_cast<double>(tick), 0, 0x1p62);
  if (auto pace = sections.find("pace")) pace->numbers(scene.speed);
  check_range("the speed", scene.speed, sand::slowest_speed, sand::fastest_speed);

  sand::Snapshot snapshot(scene.def);
  snapshot.tick = tick;
  sections.read("EMIT", [&](ByteReader& stream) { transfer_emitters(stream, snapshot.emitters); });
  for (const sand::Emitter& emitter : snapshot.emitters) sand::check(emitter, scene.def);
  read_props(sections, snapshot);
  const auto meter = std::make_shared<sand::Weight::Meter::element_type>();
  read_tiles(sections, materials, meter, snapshot);
  if (sections.has("BODY")) {
    sections.read("BODY", [&](ByteReader& stream) {
      snapshot.bodies =
          std::make_shared<const sand::Snapshot::Bodies>(read_roster(stream, scene.def), meter, 0);
    });
  }
  scene.saved = std::make_shared<const sand::Snapshot>(std::move(snapshot));
  return scene;
}

}  // namespace alluvium::io
