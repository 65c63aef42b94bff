#include "core/checks.hpp"
#include "engine/requests.hpp"
#include "gpu/browser/host.hpp"
#include "io/files/file_kinds.hpp"
#include "io/saves/save_file.hpp"
#include "io/saves/thumbnail.hpp"
#include "io/scenes/fluid_scene_writer.hpp"

namespace alluvium::web {
namespace {

io::Assets no_assets() {
  return io::Assets::refused(
      "a browser cannot reach other files; open the scene in the desktop app, and save it there");
}

Json open_world(Page& page, Exchange& exchange) {
  studio::Session& session = page.session();
  const std::string name = exchange.text("name");
  const bool scripted = exchange.get<bool>("scripted");
  studio::Opening opening{.name = name, .paused = scripted, .scripted = scripted};
  if (exchange.request.contains("version")) {
    opening.scene =
        io::read_payload(exchange.payload, name, exchange.get<std::uint32_t>("version"));
  } else if (auto read =
                 io::parse_scene_or_pack(exchange.payload, io::to_path(name), {}, no_assets());
             const auto* pack = std::get_if<io::Pack>(&read)) {
    session.use_pack(*pack, true);
    return {};
  } else {
    opening.scene = std::get<io::Scene>(std::move(read));
  }
  session.open(std::move(opening));
  return {};
}

Json import_picture(Page& page, Exchange& exchange) {
  Picture picture(exchange.get<int>("width"), exchange.get<int>("height"));
  exchange.payload.copy(reinterpret_cast<char*>(picture.pixels.data()),
                        std::span(picture.pixels).size_bytes());
  page.session().import(exchange.text("name"), picture);
  return {};
}

/// By a file's name and first bytes.
Json tell_kind(Page& /*page*/, Exchange& exchange) {
  const io::Path path = io::to_path(exchange.text("name"));
  if (io::picture_kind(exchange.payload) != io::PictureKind::none) return "picture";
  if (io::is_save(exchange.payload) || io::is_save_name(path)) return "save";
  return io::is_mesh_name(path) ? "mesh" : "text";
}

Json capture_world(Page& page, Exchange& exchange) {
  studio::Capture capture = page.session().view().capture();
  if (exchange.get<bool>("forFile")) page.session().documents().note_saved(capture.revision);
  return page.outbox().hold(std::move(capture.world));
}

Json write_scene(Page& page, Exchange& /*exchange*/) {
  const studio::Capture capture = page.session().view().capture();
  const auto* scene = std::get_if<fluid::Scene>(&capture.world);
  require(scene != nullptr, "only a fluid can be saved as a scene");
  return io::write_fluid_scene(*scene);
}

/// The bytes are the thumbnail's pixels, and then the payload.
Json take_world(Page& page, Exchange& exchange) {
  const io::Scene saved = page.outbox().take_world(exchange.get<int>("world"));
  Json size = exchange.give(io::thumbnail_of(saved));
  exchange.bytes += io::write_payload(saved);
  return size;
}

Json split_file(Page& /*page*/, Exchange& exchange) {
  const io::SaveParts parts = io::split_save(
      exchange.payload, exchange.get<std::uint32_t>("checksum"), exchange.text("name"));
  return {{"start", parts.packed.data() - exchange.payload.data()},
          {"size", parts.packed.size()},
          {"payloadBytes", parts.payload_bytes},
          {"version", parts.version}};
}

/// It is given the thumbnail, and then the packed payload.
Json join_file(Page& /*page*/, Exchange& exchange) {
  const auto thumbnail = exchange.get<std::size_t>("thumbnailBytes");
  exchange.bytes =
      io::join_save({exchange.payload.substr(0, thumbnail), exchange.payload.substr(thumbnail),
                     exchange.get<std::uint64_t>("payloadBytes")});
  return {};
}

Json list_gallery(Page& page, Exchange& /*exchange*/) {
  Json entries = Json::array();
  for (const studio::GalleryEntry& entry : studio::gallery()) {
    entries.push_back({{"name", entry.name},
                       {"title", entry.title},
                       {"about", entry.about},
                       {"shelf", title_of(entry.shelf)},
                       {"canShow", page.session().can_show(entry)}});
  }
  return entries;
}

Json advance_world(Page& page, Exchange& exchange) {
  const double count = exchange.number("count");
  require(count >= 0 && count <= 1e12 && count == std::floor(count),
          "tick needs a whole number, from 0");
  page.session().view().advance(static_cast<std::int64_t>(count));
  return {};
}

}  // namespace

Handlers world_requests() {
  return {{"open", open_world},
          {"import", import_picture},
          {"kindOf", tell_kind},
          {"capture", capture_world},
          {"sceneText", write_scene},
          {"takeWorld", take_world},
          {"split", split_file},
          {"join", join_file},
          {"gallery", list_gallery},
          {"advance", advance_world},
          {"begin",
           [](Page& page, Exchange&) {
             page.session().start();
             return Json();
           }},
          {"openScene",
           [](Page& page, Exchange& exchange) {
             page.session().open_built_in(exchange.text("name"));
             return Json();
           }},
          {"stored",
           [](Page& page, Exchange& exchange) {
             page.storage().hear(exchange.request, exchange.payload);
             return Json();
           }},
          {"catchUp", [](Page& page, Exchange&) { return page.catch_up(); }},
          {"turn", [](Page& page, Exchange&) { return milliseconds_to(page.session().turn()); }},
          {"summary", [](Page& page, Exchange&) { return page.session().view().summary(); }},
          {"thumbnail",
           [](Page& page, Exchange& exchange) -> Json {
             return gpu::host_number(page.thumbnail(exchange.text("name")));
           }},
          {"renewDevice", [](Page& page, Exchange&) {
             page.renew_device();
             return Json();
           }}};
}

}  // namespace alluvium::web
