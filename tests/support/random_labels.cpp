#include "tests/support/random_labels.hpp"

// Each roll of the dice has a statement of its own, or stands in a braced list, since compilers
// evaluate a call's arguments in different orders.
namespace optempo {
namespace {

constexpr Range kSmall{0, 2};
/// The oracle's states grow steeply with the clocks.
constexpr std::size_t kMostClocks = 3;

Statement statement(Statement::Kind kind, Expr expr, std::vector<Statement> body = {}) {
  return {kind, std::move(expr), {}, std::move(body)};
}

Statement doing(Expr expr) { return statement(Statement::Kind::kExpression, std::move(expr)); }

ObjectId object_of(const Expr& name) { return id_at<ObjectId>(name.value()); }

}  // namespace

RandomLabels::RandomLabels(Network& network, const NetworkShape& shape, Dice& dice)
    : network_(network), shape_(shape), dice_(dice) {
  if (shape.has(Feature::kClockArrays)) {
    clock_array_ = declare_clock({"xs", array_type(clock_type(), 2)});
    shared_clocks_ = {element(clock_array_, number(0)), element(clock_array_, number(1))};
  } else {
    shared_clocks_.push_back(declare_clock({"x", clock_type()}));
    if (shape.has(Feature::kDifferences) || dice_.percent(60)) {
      shared_clocks_.push_back(declare_clock({"y", clock_type()}));
    }
  }
  if (!shape.has(Feature::kLocalClocks) && dice_.percent(25)) {
    shared_clocks_.push_back(declare_clock({"z", clock_type()}));
  }
  const std::vector<std::int64_t> initial{dice_.between(0, 1), dice_.between(0, 1)};
  variables_ = network_.declare({"v", array_type(int_type(kSmall), 2)}, initial);
  if (shape.has(Feature::kFunctions)) declare_functions();
}

Expr RandomLabels::declare_clock(Object object) {
  std::vector<std::int64_t> initial(object.type->cells);
  for (std::int64_t& value : initial) value = use(Feature::kInitialClockValues, 60) ? 1 : 0;
  return network_.declare(std::move(object), initial);
}

void RandomLabels::declare_functions() {
  using Kind = Statement::Kind;
  // int[0,2] total() { int sum; for (i : int[0,1]) sum += v[i]; return sum <? 2; }
  const Expr sum = network_.declare({"so_far", int_type(kPlainIntRange), Storage::kLocal});
  const Expr i = network_.declare({"i", int_type({0, 1}), Storage::kLocal});
  const Statement add = doing(assign(sum, element(variables_, i), Op::kAdd));
  total_ = network_.functions.add(
      {.name = "total",
       .result = int_type(kSmall),
       .body = statement(Kind::kBlock, {},
                         {statement(Kind::kDeclare, sum), statement(Kind::kForEach, i, {add}),
                          statement(Kind::kReturn, binary(Op::kMin, sum, number(2)))})});

  // void bump(int[0,2] &cell, int[0,2] by) { cell = (cell + by) % 3; }
  const Expr cell = network_.declare({"cell", int_type(kSmall), Storage::kReference});
  const Expr by = network_.declare({"by", int_type(kSmall), Storage::kLocal});
  const Expr wrapped = binary(Op::kModulo, binary(Op::kAdd, cell, by), number(3));
  bump_ =
      network_.functions.add({.name = "bump",
                              .result = void_type(),
                              .parameters = {object_of(cell), object_of(by)},
                              .body = statement(Kind::kBlock, {}, {doing(assign(cell, wrapped))})});

  // void restart(clock &timer) { if (v[0] != 1) timer = 0; }
  const Expr timer = network_.declare({"timer", clock_type(), Storage::kReference});
  const Expr wanted = binary(Op::kNotEqual, element(variables_, number(0)), number(1));
  const Statement maybe = statement(Kind::kIf, wanted, {doing(assign(timer, number(0)))});
  restart_ = network_.functions.add({.name = "restart",
                                     .result = void_type(),
                                     .parameters = {object_of(timer)},
                                     .body = statement(Kind::kBlock, {}, {maybe})});
}

Expr RandomLabels::call(FunctionId function, std::vector<Expr> arguments) const {
  return {Op::kCall, network_.functions[function].result, std::move(arguments),
          static_cast<std::int64_t>(function)};
}

void RandomLabels::enter(ProcessId process) {
  clocks_ = shared_clocks_;
  if (network_.clocks.size() < kMostClocks && use(Feature::kLocalClocks, 80)) {
    clocks_.insert(clocks_.end(), 2, declare_clock({"t", clock_type(), Storage::kState, process}));
  }
}

Expr RandomLabels::variable() { return element(variables_, number(dice_.percent(70) ? 0 : 1)); }

Expr RandomLabels::bit() { return binary(Op::kModulo, variable(), number(2)); }

Expr RandomLabels::clock() {
  return use(Feature::kClockArrays, 40) ? element(clock_array_, bit()) : dice_.pick(clocks_);
}

Expr RandomLabels::bound(std::int64_t least) {
  if (!use(Feature::kVariableBounds, 40)) return number(dice_.between(least, kLargestBound));
  const Expr base = number(dice_.between(least, kLargestBound - kSmall.high));
  return binary(Op::kAdd, use(Feature::kFunctions, 30) ? call(total_, {}) : variable(), base);
}

Expr RandomLabels::compare(Expr left, Op op, Expr right) {
  if (use(Feature::kStrictGuards, 50)) {
    if (op == Op::kLessEqual) op = Op::kLess;
    if (op == Op::kGreaterEqual) op = Op::kGreater;
    if (op == Op::kEqual && shape_.has(Feature::kDisjunctions)) op = Op::kNotEqual;
  }
  return binary(op, std::move(left), std::move(right));
}

Expr RandomLabels::difference_constraint() {
  const std::size_t first = dice_.below(shared_clocks_.size());
  const Expr left = dice_.percent(70) ? shared_clocks_[first] : clock();
  const Expr right = shared_clocks_[(first + 1) % shared_clocks_.size()];
  const Op op = dice_.percent(50) ? Op::kLessEqual : Op::kGreaterEqual;
  if (dice_.percent(15)) return compare(left, op, right);
  // At most 3 either way, which with a reset to at most 2 stays within the largest bound.
  Expr limit = number(op == Op::kLessEqual ? dice_.between(-1, 3) : dice_.between(-3, 2));
  if (use(Feature::kVariableBounds, 30)) limit = binary(Op::kSubtract, variable(), number(1));
  return compare(binary(Op::kSubtract, left, right), op, limit);
}

Expr RandomLabels::lower_bound() {
  const Expr tested = clock();
  return compare(tested, Op::kGreaterEqual, number(dice_.between(1, 3)));
}

Expr RandomLabels::clock_constraint() {
  if (use(Feature::kDifferences, 35)) return difference_constraint();
  const Expr tested = clock();
  const std::int64_t roll = dice_.between(0, 9);
  if (roll < 6) return compare(tested, Op::kGreaterEqual, bound(1));
  return compare(tested, roll < 9 ? Op::kLessEqual : Op::kEqual, bound(2));
}

Expr RandomLabels::test() {
  const Expr left = use(Feature::kFunctions, 40) ? call(total_, {}) : variable();
  const Op op = dice_.pick<Op>({Op::kNotEqual, Op::kNotEqual, Op::kLessEqual, Op::kGreaterEqual});
  return binary(op, left, number(op == Op::kNotEqual ? dice_.between(0, 2) : 1));
}

Expr RandomLabels::invariant() {
  if (use(Feature::kVariables, 10)) return binary(Op::kLessEqual, variable(), number(1));
  Expr limited = clock();
  if (use(Feature::kDifferences, 20)) {
    return compare(binary(Op::kSubtract, limited, dice_.pick(shared_clocks_)), Op::kLessEqual,
                   number(2));
  }
  Expr deadline = compare(limited, Op::kLessEqual, bound(3));
  return use(Feature::kDisjunctions, 30) ? any_of({test(), deadline}) : deadline;
}

Expr RandomLabels::rate() {
  if (!use(Feature::kStateRates, 50)) return number(dice_.between(1, 4));
  if (dice_.percent(50)) return variable();
  return conditional(test(), number(3), number(0));
}

Expr RandomLabels::variable_update() {
  const Expr target = variable();
  if (use(Feature::kFunctions, 50)) return call(bump_, {target, number(dice_.between(1, 2))});
  if (dice_.percent(50)) return assign(target, number(dice_.between(0, 2)));
  return assign(target, binary(Op::kModulo, binary(Op::kAdd, variable(), number(1)), number(3)));
}

Expr RandomLabels::clock_guard() {
  if (!use(Feature::kDisjunctions, 40)) return clock_constraint();
  return any_of({dice_.percent(30) ? test() : clock_constraint(), clock_constraint()});
}

Expr RandomLabels::reset() {
  const Expr target = clock();
  if (use(Feature::kFunctions, 30)) return call(restart_, {target});
  if (!use(Feature::kNonZeroResets, 50)) return assign(target, number(0));
  return assign(target,
                use(Feature::kVariableBounds, 40) ? variable() : number(dice_.between(1, 2)));
}

/// Adds to the guard what keeps the price from being negative.
Expr RandomLabels::clock_price(std::vector<Expr>& guard) {
  const Expr timer = clock();
  const Expr target = number(dice_.between(1, 4));
  const Expr factor = use(Feature::kStateRates, 30) ? variable() : number(dice_.between(1, 3));
  const std::int64_t roll = dice_.between(0, 4);
  if (roll < 2) {
    guard.push_back(compare(timer, Op::kLessEqual, target));
    return binary(Op::kMultiply, factor, binary(Op::kSubtract, target, timer));
  }
  if (!use(Feature::kUnboundedClockPrices, 70)) {
    guard.push_back(compare(timer, Op::kLessEqual, number(kLargestBound)));
  }
  if (roll < 4) {
    guard.push_back(compare(timer, Op::kGreaterEqual, target));
    return binary(Op::kMultiply, factor, binary(Op::kSubtract, timer, target));
  }
  const Expr other = clock();
  guard.push_back(compare(other, Op::kLessEqual, target));
  return binary(Op::kAdd, binary(Op::kMultiply, factor, timer),
                binary(Op::kSubtract, target, other));
}

void RandomLabels::decorate(Edge& edge, bool allow_clock_guard) {
  std::vector<Expr> guard;
  std::vector<Expr> update;
  if (use(Feature::kVariables, 25)) guard.push_back(test());
  // A sender's update would come between a receiver's guard and its price.
  if (allow_clock_guard && edge.sync != Edge::Sync::kReceive &&
      (use(Feature::kClockPrices, 35) || use(Feature::kUnboundedClockPrices, 20))) {
    update.push_back(pay(clock_price(guard)));
  } else if (allow_clock_guard) {
    if (dice_.percent(75)) guard.push_back(clock_guard());
    if (dice_.percent(15)) guard.push_back(clock_guard());
  }
  if (use(Feature::kVariables, 45)) update.push_back(variable_update());
  for (int i = 0; i < 2; ++i) {
    if (dice_.percent(35)) update.push_back(reset());
  }
  if (use(Feature::kUnboundedClockPrices, 10)) update.push_back(pay(clock()));
  if (dice_.percent(45)) {
    update.push_back(pay(use(Feature::kStateRates, 30) ? variable() : number(dice_.between(1, 6))));
  }
  if (!guard.empty()) edge.guard = all_of(std::move(guard));
  if (!update.empty()) edge.update = sequence(std::move(update));
}

}  // namespace optempo
