#include "engine/requests.hpp"
#include "engine/session_description.hpp"

namespace alluvium::web {
namespace {

Json pointer(Page& page, Exchange& io) {
  if (!page.session().takes_pointer()) return {};
  studio::Editor& editor = page.session().view().editor();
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
  if (event == "abandon") editor.abandon();
  return {};
}

/// Presses an action, or sets a control. Returns what a slider is to read.
Json operate(Page& page, Exchange& io) {
  Describer describer;
  (void)describe(page.session(), page.preferences(), describer);
  if (const studio::Action* action = describer.action(io.text("id"));
      action != nullptr && (action->enabled || action->eager))
    page.session().attempt(action->perform);
  const studio::Control* const control = describer.control(io.text("id"));
  if (control == nullptr) return "";
  const studio::Setting& setting = control->setting;
  double value = setting.initial;
  if (io.request.contains("value")) value = setting.allowed(io.number("value"));
  if (io.request.contains("position")) value = setting.value_at(io.number("position"));
  if (io.request.contains("way"))
    value = setting.next_after(control->value, io.get<int>("way") < 0 ? -1 : 1);
  if (value != control->value && !(setting.on_release && io.request.value("held", false)))
    control->set(value);
  return setting.text_of(value);
}

/// Returns what the timeline is to read.
Json seek(Page& page, Exchange& io) {
  studio::SandEditor* const editor = page.session().sand_editor();
  if (editor == nullptr) return "";
  const studio::Timeline line = editor->status().timeline;
  const studio::Seek moment = io.request.contains("way")
                                  ? line.nudged(io.get<int>("way") < 0 ? -1 : 1)
                                  : line.at(io.number("position"));
  editor->seek(moment);
  return line.text(moment);
}

/// For what has no answer.
template <void (*act)(studio::Session&, Exchange&)>
Json on_session(Page& page, Exchange& io) {
  act(page.session(), io);
  return {};
}

void press_keys(studio::Session& session, Exchange& io) {
  session.press(io.text("keys"), io.get<bool>("repeated"));
}
void hold_key(studio::Session& session, Exchange& io) {
  session.hold(io.text("key"), io.get<bool>("down"));
}
void release_keys(studio::Session& session, Exchange& /*io*/) { session.release_keys(); }
void dismiss(studio::Session& session, Exchange& /*io*/) { session.dismiss(); }
void tell(studio::Session& session, Exchange& io) { session.tell(io.text("notice")); }
void next_tip(studio::Session& session, Exchange& /*io*/) { session.next_tip(); }
void end_tips(studio::Session& session, Exchange& /*io*/) { session.end_tips(); }
void set_hidden(studio::Session& session, Exchange& io) {
  session.set_hidden(io.get<bool>("hidden"));
}
void set_recording(studio::Session& session, Exchange& io) {
  session.set_recording(io.get<bool>("recording"));
}
void type_material(studio::Session& session, Exchange& io) {
  session.material_form().type(io.text("text"));
}
void rename_world(studio::Session& session, Exchange& io) {
  session.library().rename(io.text("name"));
}

void choose_material(studio::Session& session, Exchange& io) {
  if (studio::SandEditor* const editor = session.sand_editor())
    editor->choose_material(io.get<sand::MaterialId>("id"));
}

void search(studio::Session& session, Exchange& io) {
  studio::SandEditor* const editor = session.sand_editor();
  if (editor == nullptr) return;
  editor->search(io.text("words"));
  if (io.get<bool>("choose")) editor->choose_searched();
}

}  // namespace

Handlers control_requests() {
  return {
      {"pointer", pointer},
      {"operate", operate},
      {"seek", seek},
      {"keys", on_session<press_keys>},
      {"hold", on_session<hold_key>},
      {"releaseKeys", on_session<release_keys>},
      {"dismiss", on_session<dismiss>},
      {"nextTip", on_session<next_tip>},
      {"endTips", on_session<end_tips>},
      {"tell", on_session<tell>},
      {"hidden", on_session<set_hidden>},
      {"recording", on_session<set_recording>},
      {"typeMaterial", on_session<type_material>},
      {"rename", on_session<rename_world>},
      {"material", on_session<choose_material>},
      {"search", on_session<search>},
      {"describe",
       [](Page& page, Exchange&) {
         Describer describer;
         return describe(page.session(), page.preferences(), describer);
       }},
      {"readouts",
       [](Page& page, Exchange& io) { return readouts_of(page.session(), io.number("fps")); }},
      {"preferences",
       [](Page& page, Exchange& io) {
         page.session().attempt([&] { page.preferences().read_toml(io.payload, "the settings"); });
         return Json();
       }},
      {"canvas",
       [](Page& page, Exchange& io) {
         page.set_canvas(io.get<int>("width"), io.get<int>("height"), io.number("scale"));
         return Json();
       }},
      {"draw", [](Page& page, Exchange& io) { return page.draw(io.number("seconds")); }},
      {"image", [](Page& page, Exchange& io) { return io.give(page.image()); }},
      {"importPicture", [](Page& page, Exchange& io) {
         studio::PictureImport* const import = page.session().picture_import();
         return import != nullptr ? io.give(*import->preview()) : Json();
       }}};
}

}  // namespace alluvium::web
