#pragma once

#include <deque>
#include <map>
#include <set>

#include "studio/documents/storage.hpp"

namespace alluvium::test {

/// What all the tabs of a browser share.
struct Disk {
  std::map<std::string, std::pair<std::string, io::Scene>> records;
  std::map<std::string, std::string> places;
  std::string last_place;
  std::set<std::string> alive;
  int tabs = 0;
  bool refuses_records = false;
  bool refuses_places = false;
};

/// One tab's. A call takes effect only when it is served, so a sudden end drops those that wait.
class MemoryStorage final : public studio::Storage {
 public:
  explicit MemoryStorage(Disk& disk, std::string own_place = {})
      : disk_(disk), own_place_(std::move(own_place)) {
    disk.alive.insert(key_);
  }
  ~MemoryStorage() override { disk_.alive.erase(key_); }
  MemoryStorage(const MemoryStorage&) = delete;
  MemoryStorage& operator=(const MemoryStorage&) = delete;

  /// The next call of one of the two kinds. Says whether there was one.
  bool serve(bool places) {
    auto& queue = places ? on_places_ : on_records_;
    if (queue.empty()) return false;
    const auto call = std::move(queue.front());
    queue.pop_front();
    call();
    return true;
  }
  [[nodiscard]] const std::string& own_place() const { return own_place_; }

  void list(Done done) override {
    on_records_.emplace_back([=, this] {
      Reply reply;
      for (const auto& [key, record] : disk_.records) reply.records.push_back({key, record.first});
      done(reply);
    });
  }
  void read(const std::string& key, Done done) override {
    on_records_.emplace_back([=, this] {
      done(disk_.records.contains(key) ? Reply{.world = disk_.records.at(key).second}
                                       : Reply{"missing", true});
    });
  }
  void write(const Record& record, const std::optional<io::Scene>& world, Done done) override {
    on_records_.emplace_back([=, this] {
      if (disk_.refuses_records) return done({"full"});
      if (world) disk_.records[record.key].second = *world;
      if (disk_.records.contains(record.key)) disk_.records[record.key].first = record.note;
      done({});
    });
  }
  void remove(const std::string& key, Done done) override {
    on_records_.emplace_back([=, this] {
      disk_.records.erase(key);
      done({});
    });
  }
  void read_places(Done done) override {
    on_places_.emplace_back([=, this] {
      Reply reply{.own_place = own_place_, .last_place = disk_.last_place};
      for (const auto& [key, text] : disk_.places) {
        if (!disk_.alive.contains(key)) reply.records.push_back({key, text});
      }
      done(reply);
    });
  }
  void write_place(const std::string& text, Done done) override {
    on_places_.emplace_back([=, this] {
      if (disk_.refuses_places) return done({"full"});
      disk_.places[key_] = disk_.last_place = own_place_ = text;
      done({});
    });
  }
  void remove_place(const std::string& key) override {
    on_places_.emplace_back([=, this] { disk_.places.erase(key); });
  }

 private:
  Disk& disk_;
  std::string key_ = std::to_string(++disk_.tabs);
  std::string own_place_;
  std::deque<std::function<void()>> on_records_;
  std::deque<std::function<void()>> on_places_;
};

}  // namespace alluvium::test
