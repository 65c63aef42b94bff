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
  std::string text = fmt::format("\\fBalluvium {}\\fR", roff(command.name));
  if (!argument.value.empty()) {
    const std::string name =
        fmt::format(R"(\fI{}\fR{})", argument.value, argument.repeats ? "..." : "");
    text += argument.required ? fmt::format(" {}", name) : fmt::format(" [{}]", name);
  }
  return text + (command.options.size() > 1 ? " [\\fIoptions\\fR]\n" : "\n");
}

std::string entry(const Parameter& parameter) {
  std::string head;
  if (!parameter.names.empty()) head = fmt::format("\\fB{}\\fR", roff(join(parameter.names, ", ")));
  if (!parameter.value.empty())
    head += fmt::format("{}\\fI{}\\fR", head.empty() ? "" : " ", roff(parameter.value));
  return fmt::format(".TP\n{}\n{}.\n", head, roff(parameter.about));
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
  std::string page = fmt::format(
      ".TH ALLUVIUM 1 \"\" \"Alluvium {}\"\n"
      ".SH NAME\n"
      "alluvium \\- a physics sandbox of falling sand and a particle fluid\n"
      ".SH SYNOPSIS\n"
      ".nf\n",
      grammar.version);
  for (const Command& command : grammar.commands) page += synopsis(command);
  page += fmt::format("\\fBalluvium \\-\\-version\\fR\n.fi\n.SH DESCRIPTION\n{}\n.SH COMMANDS\n",
                      roff(grammar.note));
  for (const Command& command : grammar.commands) {
    page += fmt::format(".SS {}\n{}.\n", roff(command.name), roff(command.about));
    if (!command.argument.value.empty()) page += entry(command.argument);
    for (const Parameter& option : command.options) page += entry(option);
  }
  return page += closing_sections;
}

}  // namespace alluvium::cli
