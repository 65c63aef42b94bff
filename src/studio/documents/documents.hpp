#pragma once

#include <map>

#include "studio/documents/place.hpp"

namespace alluvium::studio {

/// Sees that no work is lost.
///
/// A world is unsaved whenever its revision is not that of the last write that was confirmed. Saves
/// take a while, so the place also holds a journal of the edits since, and is written at once:
///
///     sandbox ──captures──▶ Library ──▶ versions      a few seconds behind
///        └─────journal────▶ Place ───▶ one text       at each change
///
/// The next start replays the journal of each window that has ended. What neither holds yet is
/// `at_risk`, and leaving then asks first.
///
/// Another release's ticks may wreck what was drawn, so a journal that one has left also gives a
/// version with all its edits and none of its ticks.
class Documents {
 public:
  using Time = Library::Clock::time_point;

  struct Host {
    /// The answer comes back through `hear_answer`.
    std::function<void(WorldKind)> ask_for_capture;
    std::function<void(WorldKind, const Revision&)> set_base;
    std::function<void(const std::string&)> tell;
  };
  /// A world from the storage, ready to be opened.
  struct Found {
    DocumentId document = 0;
    io::Scene world;
    std::optional<io::Scene> start;
    bool made = false;  ///< As in `Source`.
  };
  using Finder = std::function<void(std::optional<Found>)>;

  Documents(Storage& storage, Host host);

  // In recovery.cpp.

  /// Recovers the work of windows that have ended, and takes over the place of this one before it
  /// was reloaded, or else the last one's. `then` is told which.
  void start(const std::function<void(bool reloaded)>& then);
  /// The same for those that have ended since.
  void recover_others();
  /// The document that the place has of that kind, until a world of that kind is open.
  [[nodiscard]] const Document* waiting(WorldKind kind) const;
  /// Whether that one is of the user's making.
  [[nodiscard]] bool has_waiting_work(WorldKind kind) const;
  void restore(WorldKind kind, const Finder& found);
  void open_version(const Version& version, const Finder& found);

  /// For a world that is about to be opened.
  [[nodiscard]] DocumentId add(Document document);
  void hear(WorldKind kind, Progress progress);
  void hear_answer(WorldKind kind, std::optional<Capture> capture);
  [[nodiscard]] const io::Json& view() const { return place_.view; }
  void set_view(io::Json view);

  /// Does what is due, and says when more will be.
  std::optional<Time> catch_up(Time now);
  /// Keeps all that differs, without the usual wait.
  void flush();
  /// Whether nothing is under way, or only what is failing.
  [[nodiscard]] bool settled() const;
  /// Whether a sudden end would lose something that the user made.
  [[nodiscard]] bool at_risk() const;
  /// Whether the open world has work that is in no version, and writes are failing.
  [[nodiscard]] bool cannot_keep(WorldKind kind) const;

  /// That of the open world, or a blank one.
  [[nodiscard]] const Document& document(WorldKind kind) const { return *slot(kind).document; }
  /// Whether it is bound to a file that lacks its last change.
  [[nodiscard]] bool differs_from_file(WorldKind kind) const;
  /// With a star if it differs from its file, or cannot be kept.
  [[nodiscard]] std::string title(WorldKind kind) const;
  /// With no path, it is in a file that cannot be written again.
  void note_saved(const Revision& revision, const std::string& path = {},
                  const std::string& stamp = {});

  [[nodiscard]] Library& library() { return library_; }
  void rename(const std::string& world, const std::string& name);
  void remove(const std::string& world);

 private:
  struct Slot {
    std::shared_ptr<Document> document = std::make_shared<Document>();
    std::optional<Progress> progress;  ///< The last; none until a world is open.
    bool asking = false;
    Revision taken;  ///< The last that was captured.
    Time taken_at;
    Revision opened;
    std::optional<Time> changed_at;  ///< When it was first edited since the last capture.
    Revision base;                   ///< The last that was confirmed.
    std::string base_key;
    Revision entered;  ///< What the place reaches.
    Revision stored;   ///< The same, as it was last confirmed.
  };

  [[nodiscard]] Slot& slot(WorldKind kind) { return slots_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] const Slot& slot(WorldKind kind) const {
    return slots_[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] std::shared_ptr<Document> find(DocumentId id, const Slot& slot);
  [[nodiscard]] static bool is_made(const Revision& revision, const Document& document);
  void keep(WorldKind kind, Capture capture);
  [[nodiscard]] std::optional<Time> capture_due(const Slot& slot) const;
  [[nodiscard]] bool can_enter(const Slot& slot, const Place::Entry& entry) const;
  [[nodiscard]] std::optional<Time> place_due() const;
  void write_place(Time now);
  [[nodiscard]] std::set<std::string> versions_in_use() const;

  void recover(const Place::Entry& entry, const std::shared_ptr<Document>& document,
               const std::string& place_key);

  Storage& storage_;
  Host host_;
  Library library_;
  std::map<DocumentId, std::shared_ptr<Document>> documents_;
  DocumentId last_id_ = 0;
  std::array<Slot, 2> slots_;
  Time now_;

  Place place_;
  std::set<std::string> stored_versions_;  ///< That the place named when it was last confirmed.
  std::set<std::string> recovered_places_;
  bool started_ = false;
  int recovering_ = 0;
  bool place_changed_ = false;  ///< In more than its versions and journals.
  bool writing_place_ = false;
  bool place_fails_ = false;
  Time place_written_;
};

}  // namespace alluvium::studio
