#include "engine/descriptions.hpp"

#include "core/text.hpp"

namespace alluvium::web {

Json Describer::describe(const studio::Control& control, const std::string& group) {
  using Kind = studio::Setting::Kind;
  const studio::Setting& setting = control.setting;
  const std::string id = fmt::format("{}/{}", group, setting.name);
  controls_.emplace(id, control);
  Json json{{"id", id}, {"name", setting.name}, {"help", setting.help}, {"value", control.value}};
  if (setting.kind == Kind::toggle) {
    json["kind"] = "toggle";
  } else if (setting.kind == Kind::choice) {
    json.update({{"kind", "choice"}, {"choices", setting.choices}});
  } else {
    json.update({{"kind", "slider"},
                 {"position", setting.position_of(control.value)},
                 {"min", setting.min},
                 {"max", setting.max},
                 {"narrow", setting.narrow},
                 {"text", setting.text_of(control.value)}});
  }
  return json;
}

Json Describer::describe(const studio::Action& action, const std::string& id) {
  actions_.emplace(id, action);
  return {{"id", id},
          {"name", action.name},
          {"help", action.help},
          {"keys", action.keys},
          {"icon", action.icon},
          {"enabled", action.enabled},
          {"active", action.active}};
}

Json Describer::describe(const studio::Actions& actions, const std::string& group) {
  Json list = Json::array();
  // A key outlasts a change of name, as from Play to Pause.
  for (const studio::Action& action : actions)
    list.push_back(describe(
        action,
        fmt::format("{}/{}", group, action.keys.empty() ? action.name : action.keys.front())));
  return list;
}

Json Describer::describe(const studio::Section& section) {
  Json rows = Json::array();
  for (const auto& row : section.rows)
    rows.push_back(
        std::visit([&](const auto& kind) { return this->describe(kind, section.title); }, row));
  return {{"title", section.title}, {"open", section.open}, {"rows", rows}};
}

Json Describer::describe(const studio::Controls& controls) {
  Json sections = Json::array();
  for (const studio::Section& section : controls.sections) sections.push_back(describe(section));
  return {{"tools", describe(controls.tools, "tools")},
          {"toolOptions", describe(controls.tool_options)},
          {"sections", sections},
          {"history", describe(controls.history, "history")},
          {"transport", describe(controls.transport, "transport")},
          {"speed", describe(controls.speed, "transport")},
          {"view", describe(controls.view, "view")}};
}

const studio::Control* Describer::control(const std::string& id) const {
  const auto found = controls_.find(id);
  return found != controls_.end() ? &found->second : nullptr;
}

const studio::Action* Describer::action(const std::string& id) const {
  const auto found = actions_.find(id);
  return found != actions_.end() ? &found->second : nullptr;
}

Json legend_of(const studio::Editor& editor) {
  const auto legend = editor.legend();
  if (!legend) return {};
  std::vector<std::string> colours;
  for (int i = 0; i <= 32; ++i) colours.push_back(css_colour(legend->colour_at(i / 32.0)));
  return {{"title", legend->title}, {"colours", colours}, {"labels", legend->labels}};
}

Json describe(const studio::DrawList& list, int image_number) {
  const auto box_of = [](studio::Pixel from, studio::Pixel to) {
    return Json{from.x, from.y, to.x - from.x, to.y - from.y};
  };
  Json json{{"boxes", Json::array()}, {"paths", Json::array()}, {"rings", Json::array()}};
  if (const auto& image = list.image)
    json["image"] = {{"box", box_of(image->from, image->to)},
                     {"number", image_number},
                     {"opacity", image->opacity}};
  for (const auto& [from, to, colour] : list.boxes)
    json["boxes"].push_back({box_of(from, to), css_colour(colour)});
  for (const auto& [points, thickness, colour] : list.paths) {
    Json pairs = Json::array();
    for (const auto [x, y] : points) pairs.push_back({x, y});
    json["paths"].push_back({pairs, thickness, css_colour(colour)});
  }
  for (const auto& [centre, radius, thickness, colour] : list.rings)
    json["rings"].push_back({centre.x, centre.y, radius, thickness, css_colour(colour)});
  json["tags"] = Json::array();
  for (const auto& [corner, text] : list.tags) json["tags"].push_back({corner.x, corner.y, text});
  return json;
}

std::string css_colour(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b, colour.a);
}

}  // namespace alluvium::web
