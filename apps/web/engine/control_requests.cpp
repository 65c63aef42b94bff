#include "engine/requests.hpp"
#include "studio/material_draft.hpp"

namespace alluvium::web {
namespace {

Json pointer(Session& session, Exchange& io) {
  studio::Editor& editor = session.shown().editor();
  const std::string event = io.text("event");
  if (io.request.contains("x")) {
    const studio::Pixel pixel{io.number("x"), io.number("y")};
    editor.move(pixel, {io.get<bool>("shift"), io.get<bool>("control"), io.get<bool>("alt")});
    if (event == "pinch")
      editor.pinch(pixel, {io.number("dx"), io.number("dy")}, io.number("factor"));
  }
  if (event == "press")
    editor.press(static_cast<studio::Button>(std::clamp(io.get<int>("button"), 0, 2)));
  if (event == "release") editor.release();
  if (event == "wheel") editor.wheel(io.number("notches"));
  if (event == "leave") editor.leave();
  if (event == "cancel") editor.cancel();
  return {};
}

/// Presses an action, or sets a control. Returns what a slider is to read.
Json operate(Session& session, Exchange& io) {
  Describer describer;
  (void)session.describe(describer);
  if (const studio::Action* action = describer.action(io.text("id"));
      action != nullptr && (action->enabled || action->eager))
    action->perform();
  const studio::Control* const control = describer.control(io.text("id"));
  if (control == nullptr) return "";
  const studio::Setting& setting = control->setting;
  double value = setting.initial;
  if (io.request.contains("value")) value = setting.allowed(io.number("value"));
  if (io.request.contains("position")) value = setting.value_at(io.number("position"));
  if (value != control->value && !(setting.on_release && io.request.value("held", false)))
    control->set(value);
  return setting.text_of(value);
}

Json readouts(Session& session, Exchange& io) {
  Json all = session.shown().readouts();
  all["pace"] = session.shown().editor().pace(io.number("fps"));
  return all;
}

Json apply_draft(Session& session, Exchange& io) {
  const auto mistake = studio::apply_draft(session.sand().editor(), std::string(io.payload));
  return mistake ? Json{{"line", mistake->line}, {"message", mistake->message}} : Json();
}

Json start_import(Session& session, Exchange& io) {
  Picture picture(io.get<int>("width"), io.get<int>("height"));
  io.payload.copy(reinterpret_cast<char*>(picture.pixels.data()),
                  std::span(picture.pixels).size_bytes());
  session.import.emplace(io.text("name"), picture, session.sand().editor().status().def);
  return {};
}

Json end_import(Session& session, Exchange& io) {
  const auto import = std::exchange(session.import, std::nullopt);
  if (import && io.text("use") == "world") session.open(import->name(), import->scene());
  if (import && io.text("use") == "hand") session.sand().editor().hold(import->clip());
  return import ? import->name() : "";
}

}  // namespace

Handlers control_requests() {
  return {{"pointer", pointer},
          {"operate", operate},
          {"readouts", readouts},
          {"startImport", start_import},
          {"endImport", end_import},
          {"describe",
           [](Session& session, Exchange&) {
             Describer describer;
             return session.describe(describer);
           }},
          {"keys",
           [](Session& session, Exchange& io) -> Json {
             return studio::press_keys(session.shown().editor().controls().all_actions(),
                                       io.text("keys"), io.get<bool>("repeated"));
           }},
          {"fly",
           [](Session& session, Exchange& io) {
             const auto way = io.get<std::array<double, 3>>("way");
             static_cast<FluidStage&>(session.stage("fluid"))
                 .editor()
                 .fly({way[0], way[1], way[2]}, io.number("seconds"));
             return Json();
           }},
          {"material",
           [](Session& session, Exchange& io) {
             session.sand().editor().choose_material(io.get<sand::MaterialId>("id"));
             return Json();
           }},
          {"materialDraft",
           [](Session& session, Exchange& io) -> Json {
             return {
                 {"text", studio::material_draft(session.sand().editor(), io.get<bool>("isNew"))},

                 {"keys", studio::material_keys}};
           }},
          {"applyDraft", apply_draft},
          {"usePack",
           [](Session& session, Exchange& io) {
             session.sand().editor().use_pack({io.text("name"), std::string(io.payload)});
             return Json();
           }},
          {"search",
           [](Session& session, Exchange& io) {
             session.sand().search(io.text("words"));
             return Json();
           }},
          {"seek",
           [](Session& session, Exchange& io) {
             session.sand().editor().seek(io.get<std::int64_t>("time"));
             return Json();
           }},
          {"preferences",
           [](Session& session, Exchange& io) {
             session.preferences.read_toml(io.payload, "the settings");
             return Json();
           }},
          {"canvas",
           [](Session& session, Exchange& io) {
             session.set_canvas(io.get<int>("width"), io.get<int>("height"), io.number("scale"));
             return Json();
           }},
          {"draw", [](Session& session, Exchange&) { return session.draw(); }},
          {"clipPicture",
           [](Session& session, Exchange& io) {
             return io.give(studio::picture_of(*session.sand().editor().clipboard(), 1024));
           }},
          {"importPicture", [](Session& session, Exchange& io) {
             return session.import ? io.give(*session.import->preview()) : Json();
           }}};
}

}  // namespace alluvium::web
