#include "core/checks.hpp"
#include "engine/requests.hpp"
#include "gpu/browser/host.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/pictures/picture_file.hpp"
#include "io/saves/save_file.hpp"
#include "io/saves/thumbnail.hpp"

namespace alluvium::web {
namespace {

Json open_world(Session& session, Exchange& exchange) {
  const std::string name = exchange.text("name");
  const std::string form = exchange.text("form");
  io::Scene scene;
  if (form == "builtIn") scene = io::built_in_scene(name);
  if (form == "scene") scene = io::parse_scene(exchange.payload, io::to_path(name));
  if (form == "sceneOrPack") {
    auto read = io::parse_scene_or_pack(exchange.payload, io::to_path(name));
    if (std::holds_alternative<io::Pack>(read)) return "pack";
    scene = std::get<io::Scene>(std::move(read));
  }
  if (form == "body") scene = io::read_payload(exchange.payload, name);
  session.open(name, scene);
  if (exchange.get<bool>("paused")) session.shown().pause();
  return std::holds_alternative<sand::Scene>(scene) ? "sand" : "fluid";
}

/// By a file's name and first bytes.
Json tell_kind(Session& /*session*/, Exchange& exchange) {
  const io::Path path = io::to_path(exchange.text("name"));
  if (io::picture_kind(exchange.payload) != io::PictureKind::none) return "picture";
  if (io::is_save(exchange.payload) || io::is_save_name(path)) return "save";
  return io::is_mesh_name(path) ? "mesh" : "text";
}

/// The bytes are the thumbnail's pixels, and then the payload.
Json save_world(Session& session, Exchange& exchange) {
  const io::Scene saved = session.stage(exchange.text("kind")).save();
  Json size = exchange.give(io::thumbnail_of(saved));
  exchange.bytes += io::write_payload(saved);
  return size;
}

Json split_file(Session& /*session*/, Exchange& exchange) {
  const io::SaveParts parts = io::split_save(exchange.payload, exchange.text("name"));
  return {{"start", parts.packed.data() - exchange.payload.data()},
          {"size", parts.packed.size()},
          {"bodyBytes", parts.payload_bytes}};
}

/// The payload is the thumbnail, and then the packed payload.
Json join_file(Session& /*session*/, Exchange& exchange) {
  const auto thumbnail = exchange.get<std::size_t>("thumbnailBytes");
  exchange.bytes =
      io::join_save({exchange.payload.substr(0, thumbnail), exchange.payload.substr(thumbnail),
                     exchange.get<std::uint64_t>("bodyBytes")});
  return {};
}

Json list_gallery(Session& /*session*/, Exchange& /*exchange*/) {
  Json entries = Json::array();
  for (const studio::GalleryEntry& entry : studio::gallery()) {
    entries.push_back({{"name", entry.name},
                       {"title", entry.title},
                       {"about", entry.about},
                       {"shelf", title_of(entry.shelf)},
                       {"kind", entry.fluid ? "fluid" : "sand"},
                       {"opening", entry.name == studio::opening_sand_scene ||
                                       entry.name == studio::opening_fluid_scene}});
  }
  return entries;
}

Json advance_world(Session& session, Exchange& exchange) {
  const double count = exchange.number("count");
  require(count >= 0 && count <= 1e12 && count == std::floor(count),
          "tick needs a whole number, from 0");
  session.shown().advance(static_cast<std::int64_t>(count));
  return {};
}

}  // namespace

Handlers world_requests() {
  return {{"open", open_world},
          {"kindOf", tell_kind},
          {"save", save_world},
          {"split", split_file},
          {"join", join_file},
          {"gallery", list_gallery},
          {"advance", advance_world},
          {"show",
           [](Session& session, Exchange& exchange) -> Json {
             return session.show(exchange.text("kind"));
           }},
          {"turn",
           [](Session& session, Exchange& exchange) -> Json {
             if (exchange.get<bool>("rested")) session.shown().rest();
             const bool changed = session.shown().turn(exchange.get<bool>("mayPublish"));
             const auto wait = session.shown().wait();
             return {{"changed", changed}, {"wait", wait ? Json(*wait) : Json()}};
           }},
          {"changes",
           [](Session& session, Exchange& exchange) -> Json {
             return session.stage(exchange.text("kind")).editor().changes();
           }},
          {"summary", [](Session& session, Exchange&) { return session.shown().summary(); }},
          {"thumbnail",
           [](Session& session, Exchange& exchange) -> Json {
             return gpu::host_number(session.thumbnail(exchange.text("name")));
           }},
          {"renewDevice", [](Session& session, Exchange&) {
             session.renew_device();
             return Json();
           }}};
}

}  // namespace alluvium::web
