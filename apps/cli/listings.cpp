#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/fluid_machine.hpp"
#include "cli/printing.hpp"
#include "cli/reference_page.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"

namespace alluvium::cli {
namespace {

void describe_scene(const sand::Scene& scene, const WorldOptions& options, bool json) {
  const sand::World world = sand::build_world(scene, {.threads = 1});
  const char* const edges = scene.def.edges == sand::Edges::open ? "open" : "wall";
  if (json) {
    Json summary = describe(world);
    summary.update({{"about", scene.about},
                    {"seed", scene.def.seed},
                    {"edges", edges},
                    {"flutter", scene.def.flutter},
                    {"levelling", scene.def.levelling},
                    {"air", scene.def.air},
                    {"collapse", scene.def.collapse},
                    {"speed", scene.speed},
                    {"emitters", world.emitters().size()}});
    print(summary);
    return;
  }
  std::cout << options.input << ": a sand world of " << world.width() << 'x' << world.height()
            << " cells" << (scene.saved ? fmt::format(", saved at tick {}", world.ticks()) : "")
            << '\n';
  if (!scene.about.empty()) std::cout << scene.about << '\n';
  std::cout << "seed " << scene.def.seed << ", edges " << edges << ", flutter " << scene.def.flutter
            << (scene.def.levelling ? "" : ", classic liquids") << (scene.def.air ? "" : ", no air")
            << (scene.def.collapse ? "" : ", no collapse") << ", speed " << scene.speed
            << ", emitters " << world.emitters().size() << ", hash " << hash_text(world.hash())
            << '\n'
            << count_lines(world);
}

void describe_scene(const fluid::Scene& scene, const WorldOptions& options, bool json) {
  const WorldOptions on_cpu{.backend = studio::Backend::cpu};
  const fluid::World world = FluidMachine(on_cpu, 0).build(scene);
  const fluid::Point& size = world.tank().size();
  std::vector<std::string> probes;
  probes.reserve(scene.probes.size());
  for (const fluid::Probe& probe : scene.probes) probes.push_back(probe.name);
  if (json) {
    Json summary = describe(world);
    summary.update({{"about", scene.about},
                    {"spacing", scene.spacing},
                    {"size", {size.x, size.y, size.z}},
                    {"obstacles", scene.obstacles.size()},
                    {"bodies", scene.bodies.size()},
                    {"emitters", scene.emitters.size()},
                    {"drains", scene.drains.size()},
                    {"probes", probes}});
    print(summary);
    return;
  }
  std::cout << options.input << ": a fluid of " << count_of(world.size(), "particle") << ", "
            << scene.spacing << " m apart, in a tank of " << size.x << " x " << size.y << " x "
            << size.z << " m" << (scene.saved ? fmt::format(", saved at {:g} s", world.time()) : "")
            << '\n';
  if (!scene.about.empty()) std::cout << scene.about << '\n';
  std::cout << "solver " << solver_name(scene) << ", obstacles " << scene.obstacles.size()
            << ", bodies " << scene.bodies.size() << ", emitters " << scene.emitters.size()
            << ", drains " << scene.drains.size() << ", hash " << hash_text(world.hash()) << '\n';
  if (!probes.empty()) std::cout << "probes: " << join(probes, ", ") << '\n';
}

/// A scene's entry in the list, and its `detail` for people.
std::pair<Json, std::string> list_entry(const sand::Scene& scene) {
  return {{{"kind", "sand"}, {"size", {scene.def.width, scene.def.height}}, {"about", scene.about}},
          fmt::format("{}x{}", scene.def.width, scene.def.height)};
}

std::pair<Json, std::string> list_entry(const fluid::Scene& scene) {
  const fluid::Point& size = scene.tank.size;
  return {{{"kind", "fluid"},
           {"size", {size.x, size.y, size.z}},
           {"solver", solver_name(scene)},
           {"about", scene.about}},
          solver_name(scene)};
}

}  // namespace

void info(const WorldOptions& options, bool json) {
  std::visit([&](const auto& scene) { describe_scene(scene, options, json); }, load_scene(options));
}

void list_scenes(bool json) {
  Json scenes = Json::array();
  for (const std::string& name : io::built_in_scene_names()) {
    const auto [fields, detail] =
        std::visit([](const auto& scene) { return list_entry(scene); }, io::built_in_scene(name));
    scenes.emplace_back(Json{{"name", name}}).update(fields);
    if (json) continue;
    std::cout << std::left << std::setw(18) << name << std::setw(7)
              << fields["kind"].get<std::string>() << std::setw(11) << detail
              << fields["about"].get<std::string>() << '\n';
  }
  if (json) print({{"scenes", scenes}});
}

void list_materials(const WorldOptions& options, bool json, bool markdown) {
  const auto materials = load_pack(options).over();
  if (markdown && !json) {
    std::cout << reference_page(*materials);
    return;
  }
  Json rows = Json::array();
  if (!json) std::cout << "id  name             kind    colour        top speed\n";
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
      std::cout << std::left << std::setw(4) << id << std::setw(17) << material.name + ' '
                << std::setw(8) << kind << std::setw(14)
                << fmt::format("{} {} {}", int{colour.r}, int{colour.g}, int{colour.b})
                << std::setw(4)
                << (material.top_speed > 0 ? fmt::to_string(material.top_speed) : "")
                << material.about << '\n';
    }
  }
  if (json) print({{"materials", rows}});
}

}  // namespace alluvium::cli
