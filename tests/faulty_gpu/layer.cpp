// A Vulkan layer that makes the driver misbehave as real ones do. A test directs it through files
// in the folder that FAULTY_GPU names; support/faulty_gpu.hpp is the other side.

#include <vulkan/vk_layer.h>
#include <wayland-client.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <thread>
#include <utility>

namespace {

// A test has one driver, and works with the device that it opened last.
PFN_vkGetInstanceProcAddr next_of_instance = nullptr;
PFN_vkGetDeviceProcAddr next_of_device = nullptr;
VkInstance the_instance = VK_NULL_HANDLE;
PFN_vkQueueWaitIdle wait_idle = nullptr;
std::atomic<bool> lost = false;
std::atomic<std::uint64_t> finished = 0;
thread_local std::uint64_t workgroups = 0;

std::filesystem::path file(std::string_view name) {
  const char* const folder = std::getenv("FAULTY_GPU");
  return std::filesystem::path(folder != nullptr ? folder : "") / name;
}

/// The loss is first seen by the call that has a file, and then by all.
bool is_lost_at(std::string_view call) {
  if (exists(file(call))) lost = true;
  return lost;
}

bool is_busy() { return exists(file("busy")); }

/// The driver's function that a hook stands in for.
template <auto Hook>
decltype(Hook) after = nullptr;

/// The loader's link to the next layer, which it then passes on.
template <class Info>
auto* take_link(const void* chain, VkStructureType type) {
  auto* info = const_cast<Info*>(static_cast<const Info*>(chain));
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO)
    info = const_cast<Info*>(static_cast<const Info*>(info->pNext));
  return std::exchange(info->u.pLayerInfo, info->u.pLayerInfo->pNext);
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  // As Mesa's layer that chooses a GPU does.
  if (wl_display* const display = wl_display_connect(nullptr)) wl_display_disconnect(display);
  next_of_instance = take_link<VkLayerInstanceCreateInfo>(
                         info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                         ->pfnNextGetInstanceProcAddr;
  const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
      next_of_instance(nullptr, "vkCreateInstance"))(info, allocator, instance);
  the_instance = *instance;
  return result;
}

VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  next_of_device =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  const VkResult result = reinterpret_cast<PFN_vkCreateDevice>(
      next_of_instance(the_instance, "vkCreateDevice"))(adapter, info, allocator, device);
  wait_idle = reinterpret_cast<PFN_vkQueueWaitIdle>(next_of_device(*device, "vkQueueWaitIdle"));
  lost = false;
  finished = 0;
  return result;
}

void dispatch(VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  workgroups += std::uint64_t{x} * y * z;
  after<dispatch>(commands, x, y, z);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
  if (is_lost_at("vkQueueSubmit")) return VK_ERROR_DEVICE_LOST;
  std::ofstream(file("submissions"), std::ios::app) << std::exchange(workgroups, 0) << '\n';
  const VkResult result = after<submit>(queue, count, submits, fence);
  // A reset would end this work. Here it goes on, and must not outlast its memory.
  wait_idle(queue);
  return result;
}

VkResult read_counter(VkDevice device, VkSemaphore semaphore, std::uint64_t* value) {
  if (is_lost_at("vkGetSemaphoreCounterValue")) return VK_ERROR_DEVICE_LOST;
  const VkResult result = after<read_counter>(device, semaphore, value);
  if (is_busy()) {
    *value = finished;
  } else {
    finished = *value;
  }
  return result;
}

VkResult wait_for(VkDevice device, const VkSemaphoreWaitInfo* info, std::uint64_t timeout) {
  while (is_busy()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  if (is_lost_at("vkWaitSemaphores")) return VK_ERROR_DEVICE_LOST;
  return after<wait_for>(device, info, timeout);
}

VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout,
                 VkSemaphore semaphore, VkFence fence, std::uint32_t* image) {
  if (is_lost_at("vkAcquireNextImageKHR")) return VK_ERROR_DEVICE_LOST;
  return after<acquire>(device, swapchain, timeout, semaphore, fence, image);
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
  if (is_lost_at("vkQueuePresentKHR")) return VK_ERROR_DEVICE_LOST;
  return after<present>(queue, info);
}

template <class Function>
PFN_vkVoidFunction entry(Function* function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

template <auto Hook>
PFN_vkVoidFunction hook(PFN_vkVoidFunction next) {
  after<Hook> = reinterpret_cast<decltype(Hook)>(next);
  return entry(Hook);
}

PFN_vkVoidFunction of_device(VkDevice device, const char* name) {
  const std::string_view call = name;
  const PFN_vkVoidFunction next = next_of_device(device, name);
  if (call == "vkGetDeviceProcAddr") return entry(of_device);
  if (next == nullptr) return nullptr;
  if (call == "vkCmdDispatch") return hook<dispatch>(next);
  if (call == "vkQueueSubmit") return hook<submit>(next);
  if (call == "vkGetSemaphoreCounterValue") return hook<read_counter>(next);
  if (call == "vkWaitSemaphores") return hook<wait_for>(next);
  if (call == "vkAcquireNextImageKHR") return hook<acquire>(next);
  if (call == "vkQueuePresentKHR") return hook<present>(next);
  return next;
}

PFN_vkVoidFunction of_instance(VkInstance instance, const char* name) {
  const std::string_view call = name;
  if (call == "vkGetInstanceProcAddr") return entry(of_instance);
  if (call == "vkCreateInstance") return entry(create_instance);
  if (call == "vkCreateDevice") return entry(create_device);
  return next_of_instance != nullptr ? next_of_instance(instance, name) : nullptr;
}

}  // namespace

extern "C" VkResult negotiate_faulty_gpu(VkNegotiateLayerInterface* interface) {
  interface->loaderLayerInterfaceVersion = 2;
  interface->pfnGetInstanceProcAddr = of_instance;
  interface->pfnGetDeviceProcAddr = of_device;
  interface->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
