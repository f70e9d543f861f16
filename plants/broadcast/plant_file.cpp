#include "plants/broadcast/plant.hpp"
#include "plants/json_fields.hpp"

namespace optempo::broadcast {

Instance read_instance(const JsonReader& root) {
  constexpr std::size_t kMaxRouters = 1000;
  root.allow_only({"plant", "channels", "routers", "source", "base_rate", "deadline", "minimize"});
  Instance instance{.base_rate = read_amount(root, "base_rate").value_or(Decimal{}),
                    .deadline = read_amount(root, "deadline"),
                    .objective = read_objective(root)};
  std::vector<std::string> channels;
  for (const auto& [name, duration] : root["channels"].members()) {
    channels.push_back(name);
    instance.channels.push_back({name, read_amount(duration)});
  }
  if (channels.empty()) throw root["channels"].error("there must be at least one channel");

  const std::vector<JsonReader> routers = read_list(root["routers"], kMaxRouters);
  const std::vector<std::string> names = read_unique_names(routers);
  for (std::size_t i = 0; i < routers.size(); ++i) {
    routers[i].allow_only({"name", "rates"});
    Router router{names[i], std::vector<std::optional<Decimal>>(channels.size())};
    for (const auto& [channel, rate] : routers[i]["rates"].members()) {
      router.rates[find_name(rate, channel, channels, "channel")] = read_amount(rate);
    }
    instance.routers.push_back(std::move(router));
  }
  if (const std::optional<JsonReader> source = root.find("source")) {
    instance.source = find_name(*source, read_name(*source), names, "router");
  }
  return instance;
}

}  // namespace optempo::broadcast
