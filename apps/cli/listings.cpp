#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/summary.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/input.hpp"

namespace alluvium::cli {

void info(const WorldOptions& options, bool json) {
  const sand::Scene scene = load_scene(options);
  const sand::World world = sand::build_world(scene, {.threads = 1});
  const char* const edges = scene.def.edges == sand::Edges::open ? "open" : "wall";
  if (json) {
    Json summary = describe(world);
    summary.update({{"about", scene.about},
                    {"seed", scene.def.seed},
                    {"edges", edges},
                    {"flutter", scene.def.flutter},
                    {"emitters", scene.emitters.size()}});
    print(summary);
    return;
  }
  std::cout << options.input << ": a sand world of " << world.width() << 'x' << world.height()
            << " cells\n";
  if (!scene.about.empty()) std::cout << scene.about << '\n';
  std::cout << "seed " << scene.def.seed << ", edges " << edges << ", flutter " << scene.def.flutter
            << ", emitters " << scene.emitters.size() << ", hash " << to_hex(world.hash()) << '\n'
            << count_lines(world);
}

void list_scenes(bool json) {
  Json scenes = Json::array();
  for (const std::string& name : io::built_in_scene_names()) {
    const sand::Scene scene = io::built_in_scene(name);
    if (json) {
      scenes.push_back({{"name", name},
                        {"kind", "sand"},
                        {"size", {scene.def.width, scene.def.height}},
                        {"about", scene.about}});
    } else {
      std::cout << std::left << std::setw(12) << name << std::setw(11)
                << concat(scene.def.width, 'x', scene.def.height) << scene.about << '\n';
    }
  }
  if (json) print({{"scenes", scenes}});
}

void list_materials(bool json) {
  const auto materials = sand::Materials::built_in();
  Json rows = Json::array();
  if (!json) std::cout << "id  name       kind    colour        top speed\n";
  for (int id = 0; id < materials->size(); ++id) {
    const sand::Material& material = (*materials)[id];
    const std::string& kind = sand::kind_names()[static_cast<std::size_t>(material.kind)];
    const Colour colour = material.colour;
    if (json) {
      rows.push_back({{"id", id},
                      {"name", material.name},
                      {"kind", kind},
                      {"colour", {colour.r, colour.g, colour.b}},
                      {"top_speed", material.top_speed},
                      {"about", material.about}});
    } else {
      std::cout << std::left << std::setw(4) << id << std::setw(11) << material.name << std::setw(8)
                << kind << std::setw(14)
                << concat(int{colour.r}, ' ', int{colour.g}, ' ', int{colour.b}) << std::setw(4)
                << (material.top_speed > 0 ? concat(material.top_speed) : "") << material.about
                << '\n';
    }
  }
  if (json) print({{"materials", rows}});
}

}  // namespace alluvium::cli
