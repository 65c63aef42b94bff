#include "studio/controls/preferences.hpp"

#include <algorithm>
#include <exception>

#include "core/document.hpp"
#include "core/text.hpp"

namespace alluvium::studio {
namespace {

using Described = std::vector<std::pair<std::string, Control>>;

Described describe(Preferences& values) {
  using enum Setting::Kind;
  const Preferences usual;
  const auto window_side = [](const char* name) {
    return Setting{.name = name, .max = 16384, .whole = true};
  };
  return {
      {"interface_scale",
       Control::of({.name = "Interface scale",
                    .help = "The size of text and controls, on top of the screen's own scale.",
                    .kind = stops,
                    .min = 70,
                    .max = 250,
                    .initial = static_cast<double>(usual.interface_scale),
                    .unit = "%",
                    .whole = true,
                    .on_release = true,
                    .stops = {70, 80, 90, 100, 110, 125, 150, 175, 200, 250}},
                   values.interface_scale)},
      {"wheel",
       Control::of(
           Setting::one_of("Wheel",
                           "With Shift it always sizes the brush, and with Ctrl it always zooms.",
                           {"zooms", "sizes the brush"}),
           values.wheel_sizes_brush)},
      {"look", Control::of(Setting::one_of(
                               "Look",
                               "Studio draws sand with clouds, flames, clear liquids and light. "
                               "Plain draws each cell as it is, and is faster.",
                               {"studio", "plain"}),
                           values.plain_cells)},
      {"glow",
       Control::of(
           {"Glow", "In the studio look, fire, lava and lamps light what is near them.", toggle},
           values.glow)},
      {"glide",
       Control::of({"Gliding grains",
                    "At one tick a step or less, large falling grains move smoothly.", toggle},
                   values.glide)},
      {"brush_size",
       Control::of({.name = "Size",
                    .help = "How wide the pen is. [ and ], or Shift and the wheel, change it too.",
                    .kind = logarithmic,
                    .min = 1,
                    .max = max_brush_size,
                    .initial = static_cast<double>(usual.brush_size),
                    .unit = "cells",
                    .whole = true},
                   values.brush_size)},
      {"brush_shape",
       Control::of(Setting::one_of("Shape", "The shape of the pen.", {"round", "square"}),
                   values.square_brush)},
      {"tips", Control::of({"Hints", "A few things to try, over the world.", toggle}, values.tips)},
      {"field_of_view", Control::of({.name = "Field of view",
                                     .help = "Across the longer side of the picture.",
                                     .min = narrowest_view,
                                     .max = widest_view,
                                     .initial = usual.field_of_view,
                                     .unit = "°",
                                     .whole = true},
                                    values.field_of_view)},
      {"film_kind",
       Control::of(
           Setting::one_of("Record as",
                           "GIF plays anywhere, WebP keeps every colour, and MP4 needs ffmpeg.",
                           {"gif", "webp", "mp4"}),
           values.film_kind)},
      {"window_width", Control::of(window_side("Window width"), values.window_width)},
      {"window_height", Control::of(window_side("Window height"), values.window_height)}};
}

Control find_control(const Described& all, std::string_view key) {
  const auto found = std::ranges::find(all, key, &Described::value_type::first);
  if (found == all.end()) throw Error(ErrorCode::unknown_key, fmt::format("no setting '{}'", key));
  return found->second;
}

double read_setting(const Setting& setting, const Value& value) {
  if (setting.kind == Setting::Kind::toggle) return value.flag() ? 1 : 0;
  if (setting.kind == Setting::Kind::choice)
    return static_cast<double>(value.choice("choice", setting.choices));
  return value.real(setting.min, setting.max);
}

}  // namespace

Control Preferences::control(std::string_view key) { return find_control(describe(*this), key); }

Section Preferences::section() {
  return {"Settings",
          {control("interface_scale"), control("wheel"), control("look"), control("glow"),
           control("glide"), control("tips")}};
}

std::string Preferences::to_toml() const {
  Preferences copy = *this;
  std::string text;
  for (const auto& [key, described] : describe(copy)) {
    std::string value = fmt::format("{:g}", described.value);
    if (described.setting.kind == Setting::Kind::toggle)
      value = described.value != 0 ? "true" : "false";
    if (described.setting.kind == Setting::Kind::choice)
      value = fmt::format(R"("{}")", described.setting.text_of(described.value));
    text += fmt::format("{} = {}\n", key, value);
  }
  return text;
}

void Preferences::read_toml(std::string_view text, const std::string& file) {
  const Value root = Value::parse_toml(text, file);
  std::vector<std::string> keys;
  std::exception_ptr mistake;
  for (const auto& [key, described] : describe(*this)) {
    keys.push_back(key);
    try {
      if (const Value* value = root.find(key))
        described.set(read_setting(described.setting, *value));
    } catch (const Error&) {
      if (!mistake) mistake = std::current_exception();
    }
  }
  if (mistake) std::rethrow_exception(mistake);
  root.allow_keys(keys);
}

PreferencesFile::PreferencesFile(std::optional<io::Path> path) : path_(std::move(path)) {
  if (std::error_code ignored; !path_ || !std::filesystem::exists(*path_, ignored)) return;
  try {
    values.read_toml(io::read_file(*path_, std::size_t{1} << 20), io::to_text(*path_));
  } catch (const Error& error) {
    problem_ = fmt::format("{}\nSettings are not saved until that file is mended or removed.",
                           error.what());
    writable_ = false;
  }
  saved_ = values;
}

void PreferencesFile::save() {
  if (!path_ || !writable_ || values == saved_) return;
  saved_ = values;
  try {
    io::write_file(*path_, values.to_toml());
  } catch (const Error& error) {
    problem_ = error.what();
    writable_ = false;
  }
}

}  // namespace alluvium::studio
