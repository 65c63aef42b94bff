#pragma once

#include <array>
#include <future>

#include "studio/autosaves.hpp"
#include "studio/controls.hpp"
#include "studio/pack_watcher.hpp"
#include "studio/task_queue.hpp"

namespace alluvium::studio {

/// In the order of `io::Scene`. One world of each kind can be open.
enum class WorldKind : std::uint8_t { sand, fluid };

/// What the user must decide before going on. Closing it changes nothing.
struct Question {
  std::string title;
  std::string text;
  Actions answers;
  std::shared_ptr<const Picture> picture;
};

/// Opens and saves the worlds, and sees that no work is lost: it autosaves, offers back what an
/// earlier run left, and asks before it discards. Files are read and written on another thread.
class Documents {
 public:
  using Time = std::chrono::steady_clock::time_point;
  using Chosen = std::function<void(const io::Path&, bool may_replace)>;

  /// What it needs of a front end.
  struct Host {
    std::function<void(const std::string& name, const io::Scene&)> show;
    std::function<void(const std::string& name, Picture)> import;
    /// As `Editor::changes`; 0 if no such world is open.
    std::function<std::int64_t(WorldKind)> changes;
    std::function<std::shared_future<io::Scene>(WorldKind)> capture;
    /// It calls back later, on the front end's thread, or never.
    std::function<void(bool saving, const io::Path& suggestion, Chosen)> choose_file;
    std::function<void(const std::string&)> tell;
    std::function<void()> wake;
    /// As `SandEditor::use_pack`.
    std::function<void(const io::Pack&)> use_pack;
  };

  /// With no folder there are no autosaves and no recent files.
  Documents(Host host, const std::optional<io::Path>& state_folder);

  /// Shows a world, after asking if that would discard work. `name` is a file's or a scene's.
  void open(const std::string& name, const io::Scene& scene);
  void open_file(const io::Path& path);
  /// The sand worlds that are opened from now on get its materials, and the open one gets them
  /// whenever the file changes.
  void watch_pack(io::Pack pack) { pack_.watch(std::move(pack)); }
  [[nodiscard]] const io::Pack& pack() const { return pack_.pack(); }
  void choose_and_open();
  void save(WorldKind kind, bool under_new_name, const std::function<void()>& then = {});
  /// Calls `then` once each world is saved or given up.
  void close_all(const std::function<void()>& then);
  /// For an end that cannot wait for answers. The destructor waits for the writing. False if there
  /// is nothing to keep, or nowhere to keep it.
  bool autosave_now();

  /// Call it when woken, at `next_autosave` and at `next_look`.
  void catch_up(Time now);
  [[nodiscard]] std::optional<Time> next_autosave() const { return autosave_due_; }
  [[nodiscard]] std::optional<Time> next_look() const { return pack_.next_look(); }

  [[nodiscard]] const std::optional<Question>& question() const { return question_; }
  void dismiss() { question_.reset(); }
  [[nodiscard]] const std::string& name(WorldKind kind) const { return of(kind).name; }
  /// With a star if there are changes.
  [[nodiscard]] std::string title(WorldKind kind) const;
  [[nodiscard]] bool unsaved(WorldKind kind) const { return host_.changes(kind) != of(kind).saved; }
  [[nodiscard]] const std::vector<io::Path>& recent() const { return recent_; }
  [[nodiscard]] TaskQueue& tasks() { return tasks_; }

 private:
  struct Document {
    std::string name;
    std::optional<io::Path> path;  ///< If it is that of a save.
    // Counts of changes.
    std::int64_t saved = 0;
    std::int64_t autosaved = 0;
    int generation = 0;
  };

  [[nodiscard]] Document& of(WorldKind kind) { return documents_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] const Document& of(WorldKind kind) const {
    return documents_[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] Action answer(const char* name, const char* key, std::function<void()> perform);
  void show(const std::string& name, const io::Scene& scene);
  void settle(WorldKind kind, const std::function<void()>& then);
  void write(WorldKind kind, const io::Path& path, const std::function<void()>& then);
  void forget_autosave(WorldKind kind);
  void take_pack(const io::Pack& pack);
  void note_recent(const io::Path& path);
  void offer(std::vector<Autosaves::Orphan> orphans);

  Host host_;
  std::array<Document, 2> documents_;
  std::optional<Question> question_;
  std::optional<Time> autosave_due_;
  PackWatcher pack_;
  std::optional<io::Path> recent_list_;
  std::vector<io::Path> recent_;
  std::unique_ptr<Autosaves> autosaves_;  ///< Only tasks use it.
  TaskQueue tasks_;                       ///< Last, so that its work ends first.
};

}  // namespace alluvium::studio
