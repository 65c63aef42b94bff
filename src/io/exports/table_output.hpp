#pragma once

#include "io/exports/output.hpp"

namespace alluvium::io {

/// Lines are given without their ends. Each row starts with its time.
struct TableDef {
  std::string header;
  std::function<std::string()> row;        ///< Of the world as it is.
  std::function<std::string()> saved_row;  ///< Of the world as the run's save has it.
};

/// A .csv with a row after each step. A run from a save keeps the rows up to the save's own.
[[nodiscard]] std::unique_ptr<Output> table_output(std::string_view name, TableDef def);

}  // namespace alluvium::io
