#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/scenes/scene_file.hpp"

namespace alluvium::studio {

/// Where work is kept: a folder on the desktop, and the browser's own stores in a page. It holds
/// records, each a save with a note; and a place for each window or tab, which is a short text. It
/// knows nothing of what the texts mean.
///
/// Each call answers later, on the session's thread. Those on records are carried out in order, and
/// so are those on places.
class Storage {
 public:
  struct Record {
    std::string key;
    std::string note;
  };
  struct Reply {
    std::string error;     ///< Empty if all went well.
    bool missing = false;  ///< The error is that there is no such record.
    std::vector<Record> records;
    std::optional<io::Scene> world;
    std::string own_place;   ///< Of this tab before it was reloaded.
    std::string last_place;  ///< The one that was written last, by any window or tab.
  };
  using Done = std::function<void(Reply)>;

  Storage() = default;
  virtual ~Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  virtual void list(Done done) = 0;
  virtual void read(const std::string& key, Done done) = 0;
  /// All or nothing, and lasting once it has answered. With no world, only the note changes.
  virtual void write(const Record& record, const std::optional<io::Scene>& world, Done done) = 0;
  virtual void remove(const std::string& key, Done done) = 0;

  /// The reply's records are the places of windows and tabs that have ended.
  virtual void read_places(Done done) = 0;
  /// This one's own. It is to be quick.
  virtual void write_place(const std::string& text, Done done) = 0;
  virtual void remove_place(const std::string& key) = 0;
};

}  // namespace alluvium::studio
