#include "engine/session_description.hpp"

#include "studio/sand/material_list.hpp"

namespace alluvium::web {
namespace {

Json navigation_of(studio::Session& session, Describer& describer) {
  const studio::Navigation own = session.navigation();
  Json json;
  const auto add = [&](const std::string& name, const studio::Action& action) {
    json[name] = describer.describe(action, name);
  };
  add("sand", own.sand);
  add("fluid", own.fluid);
  add("gallery", own.gallery);
  add("library", own.library);
  add("file", own.file);
  if (own.share) add("share", *own.share);
  add("record", own.record);
  add("settings", own.settings);
  add("help", own.help);
  return json;
}

Json palette_of(studio::Session& session, Describer& describer) {
  const studio::SandEditor* const editor = session.sand_editor();
  if (editor == nullptr) return {};
  const sand::Materials& materials = editor->materials();
  Json groups = Json::array();
  for (const studio::MaterialGroup& group : studio::palette_groups(materials, editor->searched())) {
    Json members = Json::array();
    for (const sand::MaterialId id : group.members) {
      std::vector<std::string> shades;
      for (const std::uint8_t shade : std::to_array<std::uint8_t>({14, 6, 11, 8}))
        shades.push_back(css_colour(editor->palette().colour({id, shade})));
      members.push_back({{"id", id},
                         {"name", materials[id].name},
                         {"about", materials[id].about},
                         {"shades", shades}});
    }
    groups.push_back({{"title", group.title}, {"members", members}});
  }
  const sand::Material& held = materials[editor->material()];
  return {{"groups", groups},
          {"held", editor->material()},
          {"about", fmt::format("{}: {}", held.name, held.about)},
          {"searched", editor->searched()},
          {"searches", session.searches()},
          {"actions", describer.describe(session.material_actions(), "materials")}};
}

Json library_of(studio::Session& session, Describer& describer) {
  const studio::LibraryPage page = session.library().page();
  Json cards = Json::array();
  for (const studio::LibraryPage::Card& card : page.cards) {
    cards.push_back(
        {{"key", card.key},
         {"note", card.note},
         {"open", describer.describe(card.open, "open/" + card.key)},
         {"more", card.more ? describer.describe(*card.more, "more/" + card.key) : Json()}});
  }
  return {{"kind", "library"},
          {"note", page.note},
          {"name", page.name ? Json(*page.name) : Json()},
          {"actions", describer.describe(page.actions, "library")},
          {"cards", cards}};
}

Json dialog_of(studio::Session& session, Describer& describer) {
  using enum studio::Dialog;
  const studio::MaterialForm& form = session.material_form();
  switch (session.dialog()) {
    case none:
    case host: break;
    case help: return {{"kind", "help"}, {"rows", session.help()}};
    case settings:
      return {{"kind", "settings"}, {"section", describer.describe(session.settings())}};
    case gallery: return {{"kind", "gallery"}};
    case library: return library_of(session, describer);
    case file:
      return {{"kind", "file"}, {"actions", describer.describe(session.file_actions(), "file")}};
    case share: return {{"kind", "share"}};
    case import:
      return {{"kind", "import"},
              {"section", describer.describe(session.picture_import()->options())}};
    case question:
      return {{"kind", "question"},
              {"title", session.question().title},
              {"text", session.question().text}};
    case material:
      return {{"kind", "material"},          {"text", form.text()},
              {"version", form.version()},   {"mistake", form.mistake()},
              {"line", form.mistake_line()}, {"reminder", studio::MaterialForm::reminder}};
  }
  return {};
}

}  // namespace

Json describe(studio::Session& session, const studio::Preferences& preferences,
              Describer& describer) {
  const studio::Editor& editor = session.view().editor();
  std::vector<std::string> keys;
  for (const studio::Action& action : session.key_map())
    std::ranges::copy(action.keys, std::back_inserter(keys));
  return {{"title", session.title()},
          {"name", session.documents().document(session.shown()).name},
          {"notice", session.notice()},
          {"tip", session.tip()},
          {"lacksFluid", session.lacks_fluid()},
          {"keys", keys},
          {"navigation", navigation_of(session, describer)},
          {"controls", describer.describe(session.controls())},
          {"palette", palette_of(session, describer)},
          {"hint", editor.hint()},
          {"zoom", editor.zoom_text()},
          {"legend", legend_of(editor)},
          {"dialog", dialog_of(session, describer)},
          {"answers", describer.describe(session.answers(), "answers")},
          {"preferences", preferences.to_toml()},
          {"interfaceScale", preferences.interface_scale / 100.0}};
}

Json readouts_of(studio::Session& session, double frames_per_second) {
  const studio::Editor& editor = session.view().editor();
  Json json{{"pace", editor.pace(frames_per_second)},
            {"reading", editor.reading()},
            {"message", editor.message()},
            {"progress", editor.progress()},
            {"counts", Json::array()}};
  const studio::SandEditor* const sand = session.sand_editor();
  if (sand == nullptr) return json;
  for (int id = 1; id < sand->materials().size(); ++id) {
    const std::int64_t cells = sand->count(id);
    if (cells > 0)
      json["counts"].push_back({{"id", id},
                                {"name", sand->materials()[id].name},
                                {"cells", cells},
                                {"short", studio::short_count(cells)}});
  }
  const studio::Timeline& line = sand->status().timeline;
  json["timeline"] = {
      {"position", line.position()}, {"marks", line.marks()}, {"text", line.text()}};
  return json;
}

}  // namespace alluvium::web
