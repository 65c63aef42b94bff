#include "gpu/reflection.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "gpu/gpu.hpp"

namespace alluvium::gpu {
namespace {

/// Words, and single marks. Comments and spaces are dropped.
std::vector<std::string_view> tokens_of(std::string_view wgsl) {
  const auto in_word = [](char c) {
    return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0;
  };
  std::vector<std::string_view> tokens;
  while (!wgsl.empty()) {
    const bool comment = wgsl.starts_with("//");
    const auto end =
        comment ? std::ranges::find(wgsl, '\n') : std::ranges::find_if_not(wgsl, in_word);
    const auto length = std::max<std::size_t>(end - wgsl.begin(), 1);
    if (!comment && wgsl.front() > ' ') tokens.push_back(wgsl.substr(0, length));
    wgsl.remove_prefix(length);
  }
  return tokens;
}

}  // namespace

std::map<std::string, std::uint32_t> used_bindings(std::string_view wgsl,
                                                   std::vector<std::string_view> functions) {
  const std::vector<std::string_view> tokens = tokens_of(wgsl);
  std::map<std::string_view, std::uint32_t> slots;
  std::map<std::string_view, std::set<std::string_view>> mentions;
  std::string_view function;
  int depth = 0;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (*token == "{") ++depth;
    if (*token == "}" && --depth == 0) function = {};
    if (*token == "fn" && tokens.end() - token > 1) function = token[1];
    if (depth > 0 && token[-1] != ".") mentions[function].insert(*token);
    if (const auto colon = *token == "binding" ? std::find(token, tokens.end(), ":") : tokens.end();
        colon != tokens.end())
      slots[colon[-1]] = static_cast<std::uint32_t>(std::stoi(std::string(token[2])));
  }

  std::map<std::string, std::uint32_t> used;
  while (!functions.empty()) {
    const auto reached = mentions.extract(functions.back());
    functions.pop_back();
    if (reached.empty()) continue;
    for (const std::string_view word : reached.mapped()) {
      if (const auto slot = slots.find(word); slot != slots.end()) used.emplace(word, slot->second);
      functions.push_back(word);
    }
  }
  return used;
}

Stage Device::stage(const Pipeline& pipeline, const Resources& resources) {
  std::map<std::uint32_t, Resource> used;
  for (const auto& [name, slot] : pipeline.slots) used.emplace(slot, resources.at(name));
  return {pipeline, bind(pipeline, used)};
}

}  // namespace alluvium::gpu
