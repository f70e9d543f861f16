#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "plants/bridge/party.hpp"
#include "pta/model/cost.hpp"

namespace optempo::bridge {
namespace {

using Walker = Party::Walker;

/// The torch is on the safe side or on its way there, so it has yet to be fetched.
constexpr std::string_view kTorchAway = "(Torch.carried != torch_safe)";

std::int64_t fastest_of(const Party& party) {
  return std::ranges::min(party.walkers, {}, &Walker::minutes).minutes;
}

/// Whoever waits does so until the torch is back, and then behind others. The bridge is like two
/// machines on which a job takes a person's minutes and the fastest return, and the bound on
/// weighted start times is that of Eastman, Even and Isaacs (1964): in Smith's order, each job
/// waits for half of the work ahead of it, less a quarter of its own.
guide_file::ExpressionBound waiting_bound(const Party& party) {
  const std::int64_t fastest = fastest_of(party);
  const auto length = [&](const Walker& walker) { return walker.minutes + fastest; };
  std::vector<Walker> order = party.walkers;
  std::ranges::stable_sort(order, [&](const Walker& a, const Walker& b) {
    if (a.rate == 0 || b.rate == 0) return a.rate > b.rate;
    return Cost{b.rate} * length(a) < Cost{a.rate} * length(b);
  });
  std::string rates = "0";
  std::string queueing = "0";
  std::string ahead;
  for (const Walker& walker : order) {
    if (walker.rate == 0) break;
    rates += fmt::format(" + {} * {}.unsafe", walker.rate, walker.process);
    queueing += fmt::format(" + ({}.unsafe ? {} * ({}0 - {}) : 0)", walker.process, walker.rate,
                            ahead, length(walker));
    ahead += fmt::format("{} * {}.unsafe + ", 2 * length(walker), walker.process);
  }
  return {{{"Torch.carried", fmt::format("({}) * (pace - walk)", rates)},
           {std::string(kTorchAway), fmt::format("({}) * {}", rates, fastest)},
           {"!Torch.taken", fmt::format("({}) / 4", queueing)}}};
}

/// Taken slowest first, every other person still to go sets the pace of a crossing. Each person
/// beyond the last two costs a return, and every two returns one more crossing.
guide_file::ExpressionBound duration_bound(const Party& party) {
  std::vector<Walker> order = party.walkers;
  std::ranges::stable_sort(order, std::greater{}, &Walker::minutes);
  std::string count = "0";
  std::string paces = "0";
  for (const Walker& walker : order) {
    const std::string to_go = fmt::format("({0}.unsafe || {0}.returning)", walker.process);
    paces += fmt::format(" + ({} && ({}) % 2 == 0 ? {} : 0)", to_go, count, walker.minutes);
    count += " + " + to_go;
  }
  return {{{"Torch.carried", "pace - walk"},
           {"!Torch.taken", paces},
           {"!Torch.taken", fmt::format("{} * (3 * ({} - ({} ? 0 : 2)) / 2)", fastest_of(party),
                                        count, kTorchAway)}}};
}

/// Whatever a pair that returns can do next, the faster of them alone can do no later, with nobody
/// more left waiting.
guide_file::Reduction return_alone(const Party& party) {
  std::string count;
  for (const Walker& walker : party.walkers) count += walker.process + ".returning + ";
  return {count + "0 <= 1"};
}

}  // namespace

GuideFile build_guides(const Party& party, Objective objective) {
  GuideFile file;
  if (objective == Objective::kCost) {
    file.guides.push_back({"waiting", waiting_bound(party)});
  } else {
    file.guides.push_back({"crossings", duration_bound(party)});
  }
  file.guides.push_back({"return alone", return_alone(party)});
  if (party.deadline) {
    file.guides.push_back({"earlier", guide_file::Dominance{.less_is_no_worse = {"time"}}});
  }
  return file;
}

}  // namespace optempo::bridge
