#pragma once

#include "studio/controls/controls.hpp"
#include "studio/documents/documents.hpp"

namespace alluvium::studio {

/// What the dialog of the user's own worlds shows: all of them, or the versions of one.
struct LibraryPage {
  struct Card {
    std::string key;  ///< Of the record whose thumbnail it shows.
    std::string title;
    std::string note;
    Action open;
    std::optional<Action> more;
  };

  std::string note;
  /// Of the one world that is shown, for the user to change through `LibraryBrowser::rename`.
  std::optional<std::string> name;
  Actions actions;
  std::vector<Card> cards;
};

class LibraryBrowser {
 public:
  struct Host {
    std::function<void(const Version&)> open;
    std::function<void(Question)> ask;
  };

  LibraryBrowser(Documents& documents, Host host) : documents_(documents), host_(std::move(host)) {}

  /// Goes to the list of all worlds, and brings it up to date.
  void reset();
  [[nodiscard]] LibraryPage page();
  /// A name of nothing but spaces is not taken.
  void rename(std::string name);

 private:
  [[nodiscard]] LibraryPage::Card card_of(const Version& version, std::string title,
                                          std::string note);
  [[nodiscard]] Action delete_action(const Version& newest, std::size_t versions);

  Documents& documents_;
  Host host_;
  std::string world_;
};

}  // namespace alluvium::studio
