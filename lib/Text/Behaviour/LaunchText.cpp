#include "Behaviour/LaunchText.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace json = llvm::json;
using llvm::formatv;

static std::string countText(Coordinates size, StringRef noun) {
  std::string text = std::to_string(size.x);
  if (size.y > 1 || size.z > 1)
    text += " × " + std::to_string(size.y);
  if (size.z > 1)
    text += " × " + std::to_string(size.z);
  return text + " " + noun.str() + (text == "1" ? "" : "s");
}

std::string describeLaunch(const KernelLaunch &launch) {
  std::string text = countText(launch.grid, "block") + " of " +
                     countText(launch.block, "thread");
  if (launch.sharedBytes > 0)
    text += formatv(", with {0:N} bytes of dynamic shared memory",
                    launch.sharedBytes);
  return text;
}

/// It leaves out the last dimensions in which there is no choice.
static std::string placeText(Coordinates place, Coordinates size) {
  if (size.z > 1 || place.z > 0)
    return formatv("({0}, {1}, {2})", place.x, place.y, place.z);
  return size.y > 1 || place.y > 0
             ? formatv("({0}, {1})", place.x, place.y).str()
             : std::to_string(place.x);
}

std::string nameOfThreadAt(Coordinates thread, Coordinates block,
                           const KernelLaunch &launch) {
  std::string name = "thread " + placeText(thread, launch.block);
  if (launch.grid != Coordinates{1, 1, 1} || block != Coordinates{})
    name += " of block " + placeText(block, launch.grid);
  return name;
}

bool hasWatchedThread(const KernelLaunch &launch,
                      const LaunchOptions &options) {
  auto holds = [](Coordinates size, Coordinates place) {
    return place.x < size.x && place.y < size.y && place.z < size.z;
  };
  return holds(launch.grid, options.watchedBlock) &&
         holds(launch.block, options.watchedThread);
}

json::Value launchToJSON(const std::optional<KernelLaunch> &launch) {
  if (!launch)
    return nullptr;
  auto list = [](Coordinates size) {
    return json::Array{size.x, size.y, size.z};
  };
  return json::Object{{"grid", list(launch->grid)},
                      {"block", list(launch->block)},
                      {"sharedBytes", launch->sharedBytes},
                      {"warpSize", launch->warpSize}};
}

} // namespace llvmlsp
