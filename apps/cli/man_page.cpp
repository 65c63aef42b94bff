#include "cli/grammar.hpp"
#include "core/text.hpp"

namespace alluvium::cli {
namespace {

/// A line that starts with a dot or an apostrophe would be taken for a request.
std::string roff(std::string_view text) {
  return (text.starts_with('.') || text.starts_with('\'') ? "\\&" : "") +
         replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string synopsis(const Command& command) {
  const Parameter& argument = command.argument;
  std::string text = concat("\\fBalluvium ", roff(command.name), "\\fR");
  if (!argument.value.empty()) {
    const std::string name = concat("\\fI", argument.value, argument.repeats ? "\\fR..." : "\\fR");
    text += argument.required ? concat(' ', name) : concat(" [", name, ']');
  }
  return text + (command.options.size() > 1 ? " [\\fIoptions\\fR]\n" : "\n");
}

std::string entry(const Parameter& parameter) {
  std::string head;
  if (!parameter.names.empty()) head = concat("\\fB", roff(join(parameter.names, ", ")), "\\fR");
  if (!parameter.value.empty())
    head += concat(head.empty() ? "" : " ", "\\fI", roff(parameter.value), "\\fR");
  return concat(".TP\n", head, '\n', roff(parameter.about), ".\n");
}

constexpr std::string_view closing_sections = R"(.SH EXIT STATUS
0 when done, 1 when the run failed, 2 for bad usage or bad input,
and 128 plus the signal for a run that was interrupted.
.SH FILES
.TP
.I ~/.config/alluvium
Settings; or under \fBXDG_CONFIG_HOME\fR.
.TP
.I ~/.local/state/alluvium
Autosaves and the list of recent files; or under \fBXDG_STATE_HOME\fR.
.SH EXAMPLES
.nf
alluvium volcano
alluvium run inferno \-\-ticks 300 \-o end.png \-o counts.csv
alluvium run double\-dam\-break \-\-seconds 0.6 \-o splash.png
.fi
.SH SEE ALSO
The manual, in \fIshare/doc/alluvium\fR where the program is installed.
In the window, F1 gives help.
)";

}  // namespace

std::string man_page(const Grammar& grammar) {
  std::string page = concat(R"(.TH ALLUVIUM 1 "" "Alluvium )", grammar.version, R"("
.SH NAME
alluvium \- a physics sandbox of falling sand and a particle fluid
.SH SYNOPSIS
.nf
)");
  for (const Command& command : grammar.commands) page += synopsis(command);
  page += concat("\\fBalluvium \\-\\-version\\fR\n.fi\n.SH DESCRIPTION\n", roff(grammar.note),
                 "\n.SH COMMANDS\n");
  for (const Command& command : grammar.commands) {
    page += concat(".SS ", roff(command.name), '\n', roff(command.about), ".\n");
    if (!command.argument.value.empty()) page += entry(command.argument);
    for (const Parameter& option : command.options) page += entry(option);
  }
  return page += closing_sections;
}

}  // namespace alluvium::cli
