// The module's exports. A request is JSON followed by bytes, and so is its answer.

#include "core/error.hpp"
#include "engine/requests.hpp"

namespace {

using namespace alluvium;

struct Channel {
  std::string request;
  std::string answer;
  std::string bytes;
  std::array<std::uintptr_t, 4> places{};  ///< The address and size of those two.
};

struct Engine {
  web::Page page;
  web::Handlers handlers;
  /// While a request waits for the GPU on one, others come on the other.
  std::array<Channel, 2> channels;
};

std::unique_ptr<Engine> engine;

web::Json answer(Channel& channel, std::size_t json_bytes) {
  try {
    const std::string_view request = channel.request;
    web::Exchange exchange{web::Json::parse(request.substr(0, json_bytes)),
                           request.substr(json_bytes)};
    web::Json value = engine->handlers.at(exchange.text("op"))(engine->page, exchange);
    channel.bytes = std::move(exchange.bytes);
    return {{"value", std::move(value)}};
  } catch (const std::bad_alloc&) {
    return {{"error", "There is not enough memory for that."}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace

extern "C" {

/// `backend` is a `studio::Backend`.
[[gnu::used]] void engine_start(int threads, int webgpu, int touch, int backend) {
  // NOLINTNEXTLINE(modernize-make-unique): a page cannot be moved into place.
  engine.reset(new Engine{
      web::Page({threads, webgpu != 0, touch != 0, static_cast<studio::Backend>(backend)}),
      web::control_requests()});
  engine->handlers.merge(web::world_requests());
}

/// Where the request is to be written; null if there is no room.
[[gnu::used]] char* engine_reserve(int channel, std::size_t bytes) {
  try {
    return (engine->channels.at(channel).request = std::string(bytes, '\0')).data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

[[gnu::used]] const std::uintptr_t* engine_answer(int number, std::size_t json_bytes) {
  Channel& channel = engine->channels.at(number);
  channel.bytes = {};
  channel.answer =
      answer(channel, json_bytes).dump(-1, ' ', false, web::Json::error_handler_t::replace);
  channel.places = {reinterpret_cast<std::uintptr_t>(channel.answer.data()), channel.answer.size(),
                    reinterpret_cast<std::uintptr_t>(channel.bytes.data()), channel.bytes.size()};
  return channel.places.data();
}
}
