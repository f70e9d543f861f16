#include "cli/prices.hpp"

#include <algorithm>

namespace optempo::cli {
namespace {

bool pays(const Expr& expr) {
  return expr && (expr.op() == Op::kPay || std::ranges::any_of(expr.operands(), pays));
}

bool statement_pays(const Statement& statement) {
  return pays(statement.expr) || pays(statement.step) ||
         std::ranges::any_of(statement.body, statement_pays);
}

bool process_pays(const Process& process) {
  return std::ranges::any_of(process.edges, pays, &Edge::update) ||
         std::ranges::any_of(process.locations,
                             [](const Location& place) { return static_cast<bool>(place.rate); });
}

}  // namespace

bool has_prices(const Network& network) {
  return pays(network.after_update) || std::ranges::any_of(network.processes, process_pays) ||
         std::ranges::any_of(network.functions, statement_pays, &Function::body);
}

}  // namespace optempo::cli
