#include "io/exports/table_output.hpp"

#include <cstdlib>
#include <utility>

#include "core/text.hpp"

namespace alluvium::io {
namespace {

constexpr std::size_t max_table_bytes = std::size_t{3} << 30;
/// As shares: what is lost in writing a time with ten digits, and a reading with seven.
constexpr double time_rounding = 1e-9;
constexpr double reading_rounding = 1e-6;

/// Takes the text up to the next `end`, and that too, off the front.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Not a number, unless the field starts with one.
double number_at(std::string_view field) {
  const std::string text = replace_all(field, "\"", "");
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return end == text.c_str() ? std::nan("") : number;
}

/// A spreadsheet may have spelled the numbers another way.
bool is_same_row(std::string_view found, std::string_view wanted) {
  for (double share = time_rounding; !found.empty() || !wanted.empty(); share = reading_rounding) {
    const std::string_view own = take_until(found, ',');
    const std::string_view other = take_until(wanted, ',');
    const bool near =
        std::abs(number_at(own) - number_at(other)) <= share * std::abs(number_at(other));
    if (own != other && !near) return false;
  }
  return true;
}

/// The first line, without what a spreadsheet may add or change.
std::string columns_of(std::string_view text) {
  std::string line = lower_case(take_until(text, '\n'));
  std::erase_if(line, [](char c) { return c == '"' || c == ' '; });
  line.erase(line.find_last_not_of(',') + 1);
  return line;
}

/// The last line whose time is no later than that.
std::string_view last_row_by(std::string_view text, double time) {
  std::string_view found;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (number_at(line.substr(0, line.find(','))) <= time * (1 + time_rounding)) found = line;
  }
  return found;
}

class Table final : public Output {
 public:
  Table(std::string_view name, TableDef def)
      : Output({std::string(name)}, def.header),
        path_(whole_run_path(name)),
        def_(std::move(def)),
        kept_(def_.header) {}

  [[nodiscard]] bool wants_steps() const override { return true; }

  void check(const Schedule& schedule) override {
    if (!schedule.has_past() || !is_file(path_)) return;
    std::string text = to_utf8(read_file(resolved(path_), max_table_bytes));
    text = replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    const std::string_view row = last_row_by(text, schedule.start);
    const std::string columns = columns_of(text);
    const std::string_view time_column =
        std::string_view(def_.header).substr(0, def_.header.find(','));
    const bool starts_later = row.empty() && columns.substr(0, columns.find(',')) == time_column;
    if (text.empty() || starts_later) return;

    const std::size_t end = row.empty() ? 0 : row.data() + row.size() - text.data();
    if (columns != columns_of(def_.header)) {
      if (!schedule.replace)
        refuse_to_replace(name() + ":1",
                          "these are not this run's columns, with commas between them");
    } else if (is_same_row(row, def_.saved_row())) {
      text.resize(end);
      kept_ = std::move(text);
    } else if (!schedule.replace) {
      refuse_to_replace(
          fmt::format("{}:{}", name(),
                      1 + std::ranges::count(std::string_view(text).substr(0, end), '\n')),
          fmt::format("this row is not that of {}, at {} = {}, so the table is of another run or "
                      "ends too soon",
                      schedule.save.value_or(""), time_column, decimal(schedule.start)));
    }
  }

  void open(const Schedule& /*schedule*/) override {
    file_ = std::make_unique<OutputFile>(path_);
    file_->write(std::exchange(kept_, {}));
    file_->write("\n");
  }
  void on_step() override { file_->write(def_.row() + '\n'); }
  void close(bool failed) override {
    if (!failed || !is_file(path_)) file_->commit();
  }

 private:
  Path path_;
  TableDef def_;
  std::string kept_;  ///< All that comes before this run's rows.
  std::unique_ptr<OutputFile> file_;
};

}  // namespace

std::unique_ptr<Output> table_output(std::string_view name, TableDef def) {
  return std::make_unique<Table>(name, std::move(def));
}

}  // namespace alluvium::io
