#pragma once

#include "studio/disk/pack_watcher.hpp"
#include "studio/disk/task_queue.hpp"
#include "studio/session/session.hpp"

namespace alluvium::studio {

/// A session's dealings with the user's own files: opening, saving, the recent ones, and a pack
/// that is read again when it changes. Files are read and written on another thread.
class FileDesk {
 public:
  using Chosen = std::function<void(const io::Path&, bool may_replace)>;
  /// It calls back later, on the session's thread, or never.
  using Chooser = std::function<void(bool saving, const io::Path& suggestion, Chosen)>;

  /// With no folder there are no recent files.
  FileDesk(Session& session, Chooser chooser, std::function<void()> wake,
           const std::optional<io::Path>& state_folder);

  /// For a scene that came from a file or has that built-in name.
  [[nodiscard]] Opening opening_of(const std::string& name, io::Scene scene);
  void open_file(const io::Path& path);
  void choose_and_open();
  void save(WorldKind kind, bool under_new_name, const std::function<void()>& then);
  /// Writes how the fluid starts, as a scene file.
  void save_scene();
  /// The sand worlds that are opened from now on get its materials, and the open one gets them
  /// whenever the file changes.
  void watch_pack(const io::Pack& pack);

  /// Call it when woken, and at the time that it returns.
  std::optional<Session::Time> catch_up(Session::Time now);
  [[nodiscard]] const std::vector<io::Path>& recent() const { return recent_; }
  [[nodiscard]] TaskQueue& tasks() { return tasks_; }

 private:
  /// It asks first if a file is there that lacks the `expected` stamp.
  void write(WorldKind kind, const io::Path& path, const std::string& expected,
             const std::function<void()>& then);
  void ask_to_replace(WorldKind kind, const io::Path& path, bool has_changed,
                      const std::function<void()>& then);
  void write_scene(const io::Path& path, bool may_replace);
  void take_pack(const io::Pack& pack);
  void note_recent(const io::Path& path);

  Session& session_;
  Chooser chooser_;
  PackWatcher pack_;
  std::optional<io::Path> recent_list_;
  std::vector<io::Path> recent_;
  std::string last_stamp_;  ///< Only the tasks use it.
  TaskQueue tasks_;         ///< Last, so that its work ends first.
};

/// Only the letters, digits and dashes of a world's name.
[[nodiscard]] std::string file_stem_for(std::string name);

}  // namespace alluvium::studio
