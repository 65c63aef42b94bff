#pragma once

#include <CLI/CLI.hpp>
#include <map>

#include "cli/commands.hpp"
#include "cli/grammar.hpp"
#include "io/scenes/scene_file.hpp"
#include "validation/cases.hpp"

// Reads the commands and options out of the parser, for the man page and the completions. It is a
// header because CLI11 is slow to compile, and only main.cpp sees it.

namespace alluvium::cli {

inline std::vector<std::string> documents() { return {"man", "bash", "zsh", "fish"}; }

inline Offer offer_for(const CLI::App& command, const CLI::Option& option) {
  const auto materials = sand::Materials::built_in()->names();
  const std::map<std::string, Offer> offers{
      {"INPUT", {io::built_in_scene_names(), true}},
      {"NAME",
       {command.get_name() == "bench" ? bench::case_names() : validation::choose_cases({})}},
      {"WHAT", {documents()}},
      {"--backend", {studio::backend_names()}},
      {"--look", {render::look_names()}},
      {"--simd", {{"auto", "avx512", "avx2", "sse4", "neon", "scalar"}}},
      {"--particles", {{"auto"}}},
      {"--use", {{materials.begin(), materials.end()}}},
      {"--keep-colours", {{materials.begin(), materials.end()}}}};
  if (const auto found = offers.find(option.get_name()); found != offers.end())
    return found->second;
  return {.files = option.get_type_name() == "FILE" || option.get_type_name() == "FOLDER"};
}

inline Command read_command(const CLI::App& parser) {
  Command command{parser.get_name(), parser.get_description()};
  for (const CLI::Option* option : parser.get_options()) {
    Parameter parameter{.about = option->get_description(),
                        .required = option->get_required(),
                        .repeats = option->get_expected_max() > 1,
                        .offer = offer_for(parser, *option)};
    if (option->get_positional()) {
      parameter.value = option->get_name();
      command.argument = parameter;
      continue;
    }
    for (const std::string& name : option->get_snames()) parameter.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) parameter.names.push_back("--" + name);
    if (option->get_items_expected_max() > 0) {
      const std::string type = option->get_type_name();
      parameter.value = type == "INT" || type == "UINT" ? "N" : type == "FLOAT" ? "NUMBER" : type;
    }
    command.options.push_back(parameter);
  }
  return command;
}

inline Grammar read_grammar(const CLI::App& parser) {
  Grammar grammar{ALLUVIUM_VERSION, parser.get_footer()};
  for (const CLI::App* command : parser.get_subcommands({}))
    grammar.commands.push_back(read_command(*command));
  grammar.bare = grammar.commands.front();
  grammar.bare.options.push_back({.names = {"--version"}, .about = "Print the version"});
  return grammar;
}

}  // namespace alluvium::cli
