#include "studio/documents/documents.hpp"

#include "core/step_clock.hpp"
#include "io/files/files.hpp"

namespace alluvium::studio {
namespace {

using namespace std::chrono_literals;

constexpr std::array world_kinds{WorldKind::sand, WorldKind::fluid};

/// Whether the world has only run from the one to the other.
bool has_only_run(const Revision& from, const Revision& to) {
  return Revision{from.document, from.work, from.edit, from.edits, to.time} == to &&
         from.time <= to.time;
}

}  // namespace

Documents::Documents(Storage& storage, Host host)
    : storage_(storage),
      host_(std::move(host)),
      library_(storage, [this] { return versions_in_use(); }, host_.tell) {}

DocumentId Documents::add(Document document) {
  document.id = ++last_id_;
  documents_[last_id_] = std::make_shared<Document>(std::move(document));
  return last_id_;
}

/// One that the history has begun, by clearing the world, restarts as the one before it did.
std::shared_ptr<Document> Documents::find(DocumentId id, const Slot& slot) {
  std::shared_ptr<Document>& document = documents_[id];
  if (!document)
    document = std::make_shared<Document>(Document{.id = id, .start = slot.document->start});
  return document;
}

bool Documents::is_made(const Revision& revision, const Document& document) {
  return revision.work > 0 && revision.work != document.deleted_work;
}

void Documents::hear(WorldKind kind, Progress progress) {
  if (progress.revision.document == 0) return;  // It is still being built.
  Slot& open = slot(kind);
  for (Capture& capture : std::exchange(progress.captures, {})) keep(kind, std::move(capture));
  open.document = find(progress.revision.document, open);
  open.progress = std::move(progress);
}

void Documents::hear_answer(WorldKind kind, std::optional<Capture> capture) {
  Slot& open = slot(kind);
  open.asking = false;
  if (capture && capture->revision != open.taken) keep(kind, std::move(*capture));
  if (!capture && open.progress) open.taken = open.progress->revision;
}

void Documents::keep(WorldKind kind, Capture capture) {
  Slot& open = slot(kind);
  const Revision revision = open.taken = capture.revision;
  open.taken_at = now_;
  open.changed_at.reset();
  if (capture.reason == Capture::Reason::opened) open.opened = revision;
  const std::shared_ptr<Document> document = find(revision.document, open);
  const bool is_start = capture.reason == Capture::Reason::opened && document->start.empty();
  const Version version{.made = is_made(revision, *document),
                        .lasting = is_start || capture.reason == Capture::Reason::only_copy,
                        .work = revision.work};
  library_.add({document, std::move(capture.world), version, [=, this](const std::string& key) {
                  if (is_start) document->start = key;
                  slot(kind).base = revision;
                  slot(kind).base_key = key;
                  host_.set_base(kind, revision);
                }});
}

/// The less a journal holds of what has changed, the sooner. A large world waits longer, so that
/// keeping it takes a small share of the time.
std::optional<Documents::Time> Documents::capture_due(const Slot& slot) const {
  if (!slot.progress || slot.asking || (!library_.idle() && !library_.failing()))
    return std::nullopt;
  const Progress& progress = *slot.progress;
  if (progress.revision == slot.taken || progress.travelling) return std::nullopt;
  const auto after = [&](Time::duration least, int costs) {
    return slot.taken_at +
           std::max({least, costs * library_.cost(), Time::duration(library_.failing() ? 2s : 0s)});
  };
  // Not at the first dot of a stroke.
  if (!has_only_run(slot.taken, progress.revision))
    return progress.journal ? std::max(after(2s, 20), slot.changed_at.value_or(now_) + 2s)
                            : after(200ms, 4);
  if (progress.resting) return progress.journal ? after(1s, 10) : after(200ms, 4);
  // What only runs, and has not been touched, is worth keeping just to start a journal from.
  if (!progress.journal && !is_made(progress.revision, *slot.document)) return std::nullopt;
  return after(5s, 50);
}

/// Whether the slot has something newer for the place, which loses nothing that the entry has.
bool Documents::can_enter(const Slot& slot, const Place::Entry& entry) const {
  if (!slot.progress || slot.base_key.empty() || slot.progress->base != slot.base ||
      recovering_ > 0 || library_.holds_only_copy())
    return false;
  return entry.version != slot.base_key ||
         (slot.progress->journal && slot.progress->revision != slot.entered);
}

std::optional<Documents::Time> Documents::place_due() const {
  if (!started_ || writing_place_) return std::nullopt;
  std::optional<Time> due;
  const auto after = [&](Time::duration wait) {
    due = earlier(due, place_written_ + (place_fails_ ? 2s : wait));
  };
  if (place_changed_) after(100ms);
  for (std::size_t kind = 0; kind < slots_.size(); ++kind) {
    const Slot& open = slots_[kind];
    if (!open.progress || !can_enter(open, place_.worlds[kind])) continue;
    const Progress& progress = *open.progress;
    const bool only_ran = place_.worlds[kind].version == open.base_key &&
                          has_only_run(open.entered, progress.revision);
    if (!only_ran || progress.resting) {
      after(progress.held || progress.travelling ? 100ms : 0ms);
    } else if (is_made(progress.revision, *open.document)) {
      after(1s);
    }
  }
  return due;
}

void Documents::write_place(Time now) {
  for (std::size_t kind = 0; kind < slots_.size(); ++kind) {
    Slot& open = slots_[kind];
    Place::Entry& entry = place_.worlds[kind];
    if (open.progress && can_enter(open, entry)) {
      const std::optional<Journal>& journal = open.progress->journal;
      entry.version = open.base_key;
      entry.journal = journal ? journal->encode() : io::Json();
      entry.rules = present_rules();
      open.entered = journal ? open.progress->revision : open.base;
    }
    if (const auto known = documents_.find(open.entered.document); known != documents_.end()) {
      entry.document = *known->second;
      entry.document.saved_work = known->second->saved_work == open.entered.work ? 0 : -1;
    }
  }
  place_changed_ = false;
  writing_place_ = true;
  place_written_ = now;
  storage_.write_place(place_.text(), [this](const Storage::Reply& reply) {
    writing_place_ = false;
    place_fails_ = !reply.error.empty();
    if (place_fails_) return;
    stored_versions_.clear();
    for (const Place::Entry& entry : place_.worlds) stored_versions_.insert(entry.version);
    for (Slot& open : slots_) open.stored = open.entered;
  });
}

std::set<std::string> Documents::versions_in_use() const {
  std::set<std::string> keys = stored_versions_;
  for (const Place::Entry& entry : place_.worlds)
    keys.insert({entry.version, entry.document.start});
  for (const Slot& open : slots_) keys.insert({open.base_key, open.document->start});
  return keys;
}

void Documents::set_view(io::Json view) {
  place_changed_ |= view != place_.view;
  place_.view = std::move(view);
}

std::optional<Documents::Time> Documents::catch_up(Time now) {
  now_ = now;
  std::optional<Time> next = library_.catch_up(now);
  for (const WorldKind kind : world_kinds) {
    Slot& open = slot(kind);
    if (open.progress && !open.changed_at && !has_only_run(open.taken, open.progress->revision))
      open.changed_at = now;
    const std::optional<Time> due = capture_due(open);
    if (due && *due <= now) {
      slot(kind).asking = true;
      host_.ask_for_capture(kind);
    } else {
      next = earlier(next, due);
    }
  }
  if (const std::optional<Time> due = place_due(); due && *due <= now) {
    write_place(now);
  } else {
    next = earlier(next, due);
  }
  return next;
}

void Documents::flush() {
  for (const WorldKind kind : world_kinds) {
    if (!slot(kind).progress) continue;
    slot(kind).asking = true;
    host_.ask_for_capture(kind);
  }
}

bool Documents::settled() const {
  if (!started_ || recovering_ > 0 || std::ranges::any_of(slots_, &Slot::asking)) return false;
  if (library_.failing()) return true;
  const auto awaits_base = [](const Slot& open) {
    return open.progress && !open.base_key.empty() && open.progress->base != open.base;
  };
  return library_.idle() && !writing_place_ &&
         (place_fails_ || (!place_due() && std::ranges::none_of(slots_, awaits_base)));
}

bool Documents::at_risk() const {
  return library_.holds_only_copy() || library_.is_changing() ||
         std::ranges::any_of(slots_, [this](const Slot& open) {
           if (!open.progress) return false;
           const Revision& now = open.progress->revision;
           if (is_made(now, *open.document) && now.work != open.base.work &&
               now.work != open.stored.work)
             return true;
           // A restart, an undo or a scrub of the user's own world, while that is on its way.
           const auto is_at = [&](const Revision& kept) {
             return open.progress->resting ? kept == now : has_only_run(kept, now);
           };
           return !open.document->world.empty() && !is_at(open.stored) &&
                  !has_only_run(open.opened, now) && !library_.failing() &&
                  (!settled() || capture_due(open) || open.progress->travelling);
         });
}

bool Documents::cannot_keep(WorldKind kind) const {
  const Slot& open = slot(kind);
  if (!library_.failing() || !open.progress) return false;
  const std::int64_t work = open.progress->revision.work;
  return is_made(open.progress->revision, *open.document) && work != open.base.work &&
         work != open.document->saved_work;
}

bool Documents::differs_from_file(WorldKind kind) const {
  const Slot& open = slot(kind);
  return open.progress && !open.document->path.empty() &&
         open.progress->revision.work != open.document->saved_work;
}

std::string Documents::title(WorldKind kind) const {
  const Document& open = document(kind);
  const std::string name =
      open.path.empty() ? open.name : io::to_text(io::to_path(open.path).filename());
  const bool has_unkept = cannot_keep(kind) || (library_.failing() && library_.holds_only_copy());
  return name + (differs_from_file(kind) || has_unkept ? " *" : "");
}

void Documents::note_saved(const Revision& revision, const std::string& path,
                           const std::string& stamp) {
  const auto known = documents_.find(revision.document);
  if (known == documents_.end()) return;
  Document& document = *known->second;
  document.saved_work = revision.work;
  document.stamp = stamp;
  place_changed_ = true;
  if (path.empty() || std::exchange(document.path, path) == path) return;
  document.name = io::to_text(io::to_path(path).stem());
  rename(document.world, document.name);
}

void Documents::rename(const std::string& world, const std::string& name) {
  library_.rename(world, name);
  for (const auto& [id, document] : documents_) {
    if (!world.empty() && document->world == world) document->name = name;
  }
  place_changed_ = true;
}

/// If it is open it stays so, as something that is only looked at until it is changed again.
void Documents::remove(const std::string& world) {
  library_.remove(world);
  for (Slot& open : slots_) {
    if (!open.progress || open.document->world != world) continue;
    open.document->deleted_work = open.progress->revision.work;
    open.taken = {};
    open.base_key.clear();
  }
}

}  // namespace alluvium::studio
