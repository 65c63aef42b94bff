#pragma once

#include <string>
#include <vector>

// The command line as plain data, which `main` reads off its parser. The man page and the shells'
// completions are written from this alone, so they cannot drift from the program.

namespace alluvium::cli {

/// What a shell should offer for a value.
struct Offer {
  std::vector<std::string> words;
  bool files = false;
};

/// An option or, with no `names`, a positional argument.
struct Parameter {
  std::vector<std::string> names;  ///< With their dashes, short ones first.
  std::string value;               ///< Such as "FILE". Empty for a flag.
  std::string about;
  bool required = false;
  bool repeats = false;
  Offer offer;
};

struct Command {
  std::string name;
  std::string about;
  std::vector<Parameter> options;
  Parameter argument;  ///< It has none if this has no `value`.
};

struct Grammar {
  std::string version;
  std::string note;
  /// What it takes with no command: the same as the first one, and `--version`.
  Command bare;
  std::vector<Command> commands;
};

/// In roff.
[[nodiscard]] std::string man_page(const Grammar& grammar);

[[nodiscard]] std::string bash_completion(const Grammar& grammar);
[[nodiscard]] std::string zsh_completion(const Grammar& grammar);
[[nodiscard]] std::string fish_completion(const Grammar& grammar);

}  // namespace alluvium::cli
