#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/fluid_machine.hpp"
#include "cli/printing.hpp"
#include "cli/progress.hpp"
#include "core/checks.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "validation/cases.hpp"

namespace alluvium::cli {
namespace {

void print_checks(const validation::Outcome& outcome) {
  for (const validation::Check& check : outcome.checks) {
    std::cout << "  " << std::left << std::setw(58) << check.name << std::right << std::setw(9)
              << fmt::format("{:.3g}", check.error) << ' ' << std::left << std::setw(10)
              << check.unit;
    if (check.limit)
      std::cout << "limit " << std::setw(6) << *check.limit << (check.holds() ? "ok" : "FAILED");
    std::cout << '\n';
  }
}

Json to_json(const validation::Check& check) {
  return {{"name", check.name},
          {"error", check.error},
          {"unit", check.unit},
          {"limit", check.limit ? Json(*check.limit) : Json()},
          {"holds", check.holds()}};
}

}  // namespace

bool validate(const WorldOptions& world_options, const ValidateOptions& options, bool json) {
  check_range("--coarsen", options.coarsen, 0.25, 4, ErrorCode::usage);
  const std::vector<std::string> names = validation::choose_cases(options.only);
  const io::Path folder = io::to_path(options.plots);
  {
    const io::OutputFile trial(folder / "plot.svg");
  }

  FluidMachine machine(world_options, 0);
  bool all_hold = true;
  Json cases = Json::array();
  for (const std::string& name : names) {
    fluid::Scene scene = validation::scene_of(name);
    scene.spacing *= options.coarsen;
    fluid::World world = machine.build(scene);
    std::cerr << "running " << name << " with " << world.size() << " particles on "
              << machine.describe() << '\n';
    std::optional<Progress> progress(std::in_place, std::cerr,
                                     platform::standard_error_is_terminal(),
                                     std::chrono::steady_clock::now());
    const validation::Outcome outcome =
        validation::run_case(name, world, [&](double done, double total) {
          progress->update_seconds(done, total, std::chrono::steady_clock::now());
        });
    progress.reset();

    Json entry{{"name", name},
               {"particles", world.size()},
               {"checks", Json::array()},
               {"plots", Json::array()}};
    for (const validation::Plot& plot : outcome.plots) {
      const io::Path path = folder / (plot.name + ".svg");
      io::OutputFile file(path);
      file.write(validation::to_svg(plot));
      file.commit();
      entry["plots"].push_back(io::to_text(path));
    }
    for (const validation::Check& check : outcome.checks) {
      all_hold &= check.holds();
      entry["checks"].push_back(to_json(check));
    }
    cases.push_back(entry);
    if (json) continue;
    std::cout << name << '\n';
    print_checks(outcome);
    std::cout.flush();
  }
  if (json) {
    print({{"cases", cases}, {"holds", all_hold}});
  } else {
    std::cout << (all_hold ? "All limits hold." : "A limit is missed.") << " The plots are in "
              << options.plots << '\n';
  }
  return all_hold;
}

}  // namespace alluvium::cli
