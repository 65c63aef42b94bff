#include <algorithm>

#include "cli/grammar.hpp"
#include "core/text.hpp"

namespace alluvium::cli {
namespace {

/// All three shells read this alike, as long as the text has no backslash before a quotation mark.
std::string shell_word(std::string_view text) {
  return fmt::format("'{}'", replace_all(text, "'", R"('\'')"));
}

/// Some materials have a space in their names.
std::string word_list(const Offer& offer) {
  return replace_all(replace_all(join(offer.words, "\n"), " ", "\\ "), "\n", " ");
}

/// Up to its first clause: a menu has little room.
std::string brief(const std::string& about) {
  return about.substr(0, std::min({about.find(';'), about.find(':'), about.find(" (")}));
}

/// What may stand first: a command, or what the window is to open.
Offer first_word(const Grammar& grammar) {
  Offer offer = grammar.bare.argument.offer;
  for (const Command& command : grammar.commands) offer.words.push_back(command.name);
  return offer;
}

std::string bash_offer(const Offer& offer) {
  return fmt::format("words={}{}", shell_word(word_list(offer)), offer.files ? " files=1" : "");
}

std::string bash_case(std::string_view pattern, const Command& command, const Offer& argument) {
  std::vector<std::string> names;
  std::string text = fmt::format("  {})\n    case $previous in\n", pattern);
  for (const Parameter& option : command.options) {
    names.insert(names.end(), option.names.begin(), option.names.end());
    if (!option.value.empty())
      text += fmt::format("    {}) {} ;;\n", join(option.names, " | "), bash_offer(option.offer));
  }
  return fmt::format("{}    *) if [[ $word == -* ]]; then {}; else {}; fi ;;\n    esac\n    ;;\n",
                     text, bash_offer({names}), bash_offer(argument));
}

std::string zsh_action(const Offer& offer) {
  const std::string words = fmt::format("({})", word_list(offer));
  if (!offer.files) return offer.words.empty() ? " " : words;
  if (offer.words.empty()) return "_files";
  return fmt::format(R"({{_alternative "names:name:{}" "files:file:_files"}})", words);
}

std::string zsh_arguments(const Command& command, const Offer& argument) {
  std::string text = "_arguments";
  const auto add = [&](const auto&... parts) {
    text += " \\\n      " + shell_word((fmt::to_string(parts) + ...));
  };
  for (const Parameter& option : command.options) {
    for (const std::string& name : option.names) {
      const bool takes_value = !option.value.empty();
      add(option.repeats ? "*" : "", name, takes_value && name.starts_with("--") ? "=" : "", '[',
          brief(option.about), ']',
          takes_value ? fmt::format(":{}:{}", option.value, zsh_action(option.offer)) : "");
    }
  }
  if (!command.argument.value.empty())
    add(command.argument.repeats ? "*:" : ":", command.argument.value, ':', zsh_action(argument));
  return text;
}

std::string fish_offer(const Offer& offer) {
  return fmt::format("{}{}", offer.files ? " -F" : " -f",
                     offer.words.empty() ? "" : " -a " + shell_word(word_list(offer)));
}

std::string fish_lines(std::string_view condition, const Command& command) {
  const std::string start = fmt::format("complete -c alluvium -n {}", shell_word(condition));
  std::string text = fmt::format("{}{}\n", start, fish_offer(command.argument.offer));
  for (const Parameter& option : command.options) {
    text += start;
    for (const std::string& name : option.names)
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!option.value.empty()) text += " -r" + fish_offer(option.offer);
    text += fmt::format(" -d {}\n", shell_word(brief(option.about)));
  }
  return text;
}

}  // namespace

std::string bash_completion(const Grammar& grammar) {
  std::string text = R"(# shellcheck shell=bash
_alluvium() {
  local word=$2 previous=$3 command='' words='' files='' line
  ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
  # Bash splits --option=value into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  case $command in
)";
  for (const Command& command : grammar.commands)
    text += bash_case(command.name, command, command.argument.offer);
  return text + bash_case("*", grammar.bare, first_word(grammar)) + R"(  esac
  COMPREPLY=()
  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(
    compgen -W "$words" -- "$word"
    [[ $files ]] && compgen -f -- "$word"
  )
}
complete -o filenames -F _alluvium alluvium
)";
}

std::string zsh_completion(const Grammar& grammar) {
  std::string text = "#compdef alluvium\n\ncase $CURRENT:$words[2] in\n";
  for (const Command& command : grammar.commands) {
    text += fmt::format("  <3->:{})\n    shift words\n    ((CURRENT--))\n    {}\n    ;;\n",
                        command.name, zsh_arguments(command, command.argument.offer));
  }
  return fmt::format("{}  *)\n    {}\n    ;;\nesac\n", text,
                     zsh_arguments(grammar.bare, first_word(grammar)));
}

std::string fish_completion(const Grammar& grammar) {
  std::string text;
  std::string bare = "not __fish_seen_subcommand_from";
  for (const Command& command : grammar.commands) {
    bare += ' ' + command.name;
    text += fmt::format("complete -c alluvium -n __fish_use_subcommand -a {} -d {}\n{}",
                        command.name, shell_word(command.about),
                        fish_lines("__fish_seen_subcommand_from " + command.name, command));
  }
  return text + fish_lines(bare, grammar.bare);
}

}  // namespace alluvium::cli
