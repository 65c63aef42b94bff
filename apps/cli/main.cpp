#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <iostream>
#include <limits>

#include "cli/commands.hpp"
#include "cli/read_grammar.hpp"
#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "core/thread_pool.hpp"
#include "io/files/files.hpp"
#include "io/scenes/scene_file.hpp"
#include "validation/cases.hpp"

namespace alluvium::cli {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_by_signal = 128;

/// Decimal only, and with no wrapping round: left alone, CLI11 reads "010" as 8.
CLI::Validator whole_number(std::uint64_t min, std::uint64_t max) {
  return {[min, max](std::string& text) {
            std::uint64_t value = 0;
            const char* const end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, value);
            if (error != std::errc() || stop != end || value < min || value > max) {
              return fmt::format("needs a whole number from {} to {}, not '{}'", min, max, text);
            }
            text = std::to_string(value);
            return std::string();
          },
          ""};
}

/// Turns a name into its index, which is the value of an enumeration.
CLI::Validator one_of(const char* what, const std::vector<std::string>& names) {
  return {[what, names](std::string& text) {
            const auto found = std::ranges::find(names, lower_case(text));
            if (found == names.end()) return unknown_name_message(what, text, names);
            text = std::to_string(found - names.begin());
            return std::string();
          },
          ""};
}

/// Those of sand, and then those of a fluid.
std::vector<std::string> all_look_names() {
  std::vector<std::string> names = render::sand_look_names();
  names.insert(names.end(), render::look_names().begin(), render::look_names().end());
  return names;
}

/// By its index in `all_look_names`.
void set_look(RunOptions& options, std::size_t index) {
  const std::size_t sand_looks = render::sand_look_names().size();
  if (index < sand_looks) {
    options.sand_look = static_cast<render::SandLook>(index);
  } else {
    options.fluid_look = static_cast<render::FluidLook>(index - sand_looks);
  }
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "alluvium " ALLUVIUM_VERSION);
    app_.require_subcommand(1);
    app_.footer(
        "With no command, the window opens. INPUT is a scene file, a built-in scene's name, a "
        "saved world (.alv), a picture or a mesh.");

    CLI::App* window =
        add_command("play", "Open the sandbox in a window", [this] { play(world_); });
    window->add_option("INPUT", world_.input, "What to open");
    add_world_options(*window);

    CLI::App* headless = add_command("run", "Run a world with no window", [this] {
      if (const int signal = run(world_, run_, json_)) status_ = exit_by_signal + signal;
    });
    headless->add_option("INPUT", world_.input, "What to run")->required();
    headless->add_option("--ticks", run_.ticks, "How far to run sand (default 1000)")
        ->transform(whole_number(0, 1'000'000'000'000));
    headless->add_option("--seconds", run_.seconds, "How far to run a fluid (default 1)");
    headless
        ->add_option("-o,--output", run_.outputs,
                     "A file to write: .png, .npy, .csv, .alv, .gif, .webp or .mp4; for a fluid "
                     "also .ply, .vtu or .pvd. {frame} in the name makes a sequence")
        ->type_name("FILE")
        ->allow_extra_args(false);
    headless
        ->add_option("--surface", run_.surfaces,
                     "A fluid's surface, as .obj or .ply; it takes {frame} too")
        ->type_name("FILE")
        ->allow_extra_args(false);
    headless->add_option("--ground", run_.grounds, "The same for its grains")
        ->type_name("FILE")
        ->allow_extra_args(false);
    headless
        ->add_option("--poses", run_.poses,
                     "The poses of a fluid's bodies after each step, as .csv")
        ->type_name("FILE");
    headless->add_flag("--replace", run_.replace,
                       "Lets the outputs replace what another run has left, where they would "
                       "otherwise be refused");
    headless->add_option("--fps", run_.fps,
                         "Frames of a sequence or film for each simulated second (default 30)");
    headless->add_option("--speed", run_.speed,
                         "Ticks of sand in each sixtieth of that second, from 0.0625 to 16 "
                         "(default: the scene's, which is usually 1)");
    headless
        ->add_option("--scale", run_.scale, "Pixels for each cell of sand, in pictures and films")
        ->transform(whole_number(1, 64));
    headless
        ->add_option_function<std::size_t>(
            "--look", [this](std::size_t index) { set_look(run_, index); },
            "How pictures and films show sand: plain (the default) or studio, which takes a GPU; "
            "or a fluid: water (the default), speed, pressure or density")
        ->transform(one_of("look", all_look_names()))
        ->type_name("NAME");
    add_world_options(*headless);

    CLI::App* timing = add_command("bench", "Time the benchmark scenes", [this] {
      bench_.threads = world_.execution.threads;
      bench_.simd = world_.execution.simd;
      if (!run_bench(bench_, json_) && check_) status_ = exit_failed;
    });
    timing->add_option("NAME", bench_.only,
                       fmt::format("Only these: {}", join(bench::case_names(), ", ")));
    timing->add_option("--repeats", bench_.repeats, "The best of this many counts (default 5)")
        ->transform(whole_number(1, 1000));
    timing->add_flag("--check", check_, "Exit with status 1 if a goal is missed");
    add_execution_options(*timing);

    CLI::App* checking =
        add_command("validate", "Compare the fluid with laboratory measurements", [this] {
          if (!validate(world_, validate_, json_)) status_ = exit_failed;
        });
    checking->add_option("NAME", validate_.only,
                         fmt::format("Only these: {}", join(validation::choose_cases({}), ", ")));
    checking
        ->add_option("-o,--output", validate_.plots,
                     "The folder for the plots (default validation-plots)")
        ->type_name("FOLDER");
    checking->add_option("--coarsen", validate_.coarsen,
                         "Multiplies each case's spacing (default 1)");
    add_execution_options(*checking);
    add_backend_option(*checking);

    CLI::App* scenes =
        add_command("scenes", "List the built-in scenes", [this] { list_scenes(json_); });
    CLI::App* materials = add_command("materials", "List the materials",
                                      [this] { list_materials(world_, json_, markdown_); });
    materials->add_flag("--markdown", markdown_, "Print the reference page");
    add_pack_option(*materials);
    CLI::App* describe = add_command("info", "Say what a scene, save, picture or mesh holds",
                                     [this] { info(world_, json_); });
    describe->add_option("INPUT", world_.input, "What to look at")->required();
    add_pack_option(*describe);
    for (CLI::App* command : {headless, timing, checking, scenes, materials, describe})
      command->add_flag("--json", json_, "Print one JSON object");

    add_command("generate", "Print the man page, or a shell's completions",
                [this] {
                  constexpr std::array writers{man_page, bash_completion, zsh_completion,
                                               fish_completion};
                  std::cout << writers.at(document_)(read_grammar(app_));
                })
        ->add_option("WHAT", document_, join(documents(), ", "))
        ->transform(one_of("thing to generate", documents()))
        ->type_name("NAME")
        ->required();
  }

  int execute(int argc, char** argv) {
    char** const utf8 = app_.ensure_utf8(argv);
    std::vector<std::string> arguments(utf8 + 1, utf8 + argc);
    supply_command(arguments);
    refuse_unknown_options(arguments);
    std::ranges::reverse(arguments);
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw Error(ErrorCode::usage, fmt::format("{} (see --help)", error.what()));
    }
    if (!std::cout.flush() && status_ == 0)
      throw Error(ErrorCode::write_failed, "cannot write to standard output");
    return status_;
  }

 private:
  CLI::App* add_command(const std::string& name, const std::string& about,
                        const std::function<void()>& action) {
    commands_.push_back(name);
    return app_.add_subcommand(name, about)->callback(action);
  }

  void add_execution_options(CLI::App& command) {
    command
        .add_option("--threads", world_.execution.threads,
                    "Threads to use (default: one for each core)")
        ->transform(whole_number(1, ThreadPool::max_threads));
    command
        .add_option("--simd", world_.execution.simd,
                    "auto, scalar, or an instruction set such as avx2")
        ->type_name("NAME");
  }

  void add_pack_option(CLI::App& command) {
    command.add_option("--materials", world_.pack, "A TOML file of materials to add or change")
        ->type_name("FILE");
  }

  void add_backend_option(CLI::App& command) {
    command.add_option("--backend", world_.backend, "Where a fluid is solved: auto, cpu or gpu")
        ->transform(one_of("back end", studio::backend_names()))
        ->type_name("NAME");
  }

  void add_picture_options(CLI::App& command) {
    command
        .add_option("--size", world_.size,
                    "The world that a picture is fitted to; or the pixels of a fluid's pictures "
                    "(default 1280x720)")
        ->delimiter('x')
        ->transform(whole_number(1, sand::max_world_side))
        ->type_name("WxH");
    CLI::Option* const use =
        command
            .add_option("--use", world_.use,
                        "The materials that a picture is made of (default: the first 16)")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("NAME,...");
    command
        .add_option("--keep-colours", world_.keep_colours,
                    "Makes a picture of this one material, in its own colours")
        ->excludes(use)
        ->type_name("NAME");
    command.add_flag("--dither", world_.dither, "Mixes materials to match a picture's colours");
  }

  void add_world_options(CLI::App& command) {
    add_picture_options(command);
    add_pack_option(command);
    command.add_option("--seed", world_.seed, "In place of the scene's seed")
        ->transform(whole_number(0, std::numeric_limits<std::uint64_t>::max()));
    add_execution_options(command);
    add_backend_option(command);
    command
        .add_option("--particles", world_.particles,
                    "Respaces a fluid to about this many; auto takes what runs in real time")
        ->transform(CLI::Validator(
            [](std::string& text) {
              if (lower_case(text) != "auto") return whole_number(1, fluid::max_particles)(text);
              text = "0";
              return std::string();
            },
            ""));
    command.add_flag_callback(
        "--no-sleep", [this] { world_.execution.sleep = false; },
        "Visit every cell every tick; the result is the same");
  }

  /// `alluvium` and `alluvium INPUT` mean `play`. A bare word that is nothing may be a mistyped
  /// command.
  void supply_command(std::vector<std::string>& arguments) const {
    if (!arguments.empty()) {
      const std::string& first = arguments.front();
      if (std::ranges::count(commands_, first) > 0 || app_.get_option_no_throw(first) != nullptr)
        return;
      std::vector<std::string> names = io::built_in_scene_names();
      std::error_code ignored;
      if (first.find_first_of("-./\\") == std::string::npos &&
          std::ranges::count(names, lower_case(first)) == 0 &&
          !std::filesystem::exists(io::to_path(first), ignored)) {
        names.insert(names.begin(), commands_.begin(), commands_.end());
        throw Error(ErrorCode::usage, unknown_name_message("command, file or scene", first, names));
      }
    }
    arguments.insert(arguments.begin(), "play");
  }

  /// CLI11 would refuse them too, but not name the nearest.
  void refuse_unknown_options(const std::vector<std::string>& arguments) const {
    if (std::ranges::count(commands_, arguments.front()) == 0) return;
    std::vector<std::string> known;
    for (const CLI::Option* option : app_.get_subcommand(arguments.front())->get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (const std::string& argument : arguments) {
      if (argument == "--") return;
      const std::string name = argument.substr(0, argument.find('='));
      if (name.starts_with("--") && std::ranges::count(known, name) == 0) {
        throw Error(ErrorCode::usage,
                    unknown_name_message(fmt::format("{} option", arguments.front()), name, known));
      }
    }
  }

  CLI::App app_{"Alluvium, a physics sandbox", "alluvium"};
  std::vector<std::string> commands_;
  WorldOptions world_;
  RunOptions run_;
  ValidateOptions validate_;
  bench::Options bench_;
  std::size_t document_ = 0;
  bool json_ = false;
  bool markdown_ = false;
  bool check_ = false;
  int status_ = 0;
};

}  // namespace
}  // namespace alluvium::cli

int main(int argc, char** argv) {
  using namespace alluvium;
  platform::survive_failed_writes();
  try {
    return cli::CommandLine().execute(argc, argv);
  } catch (const Error& error) {
    std::cerr << "alluvium: " << error.what() << '\n';
    return error.is_bad_input() ? cli::exit_bad_input : cli::exit_failed;
  } catch (const std::bad_alloc&) {
    std::cerr << "alluvium: out of memory; sand takes about 11 bytes a cell, and a fluid 600 a "
                 "particle\n";
  } catch (const std::exception& error) {
    std::cerr << "alluvium: " << error.what() << '\n';
  }
  return cli::exit_failed;
}
