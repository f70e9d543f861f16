#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "pta/model/arithmetic.hpp"
#include "pta/model/clock_forms.hpp"
#include "pta/model/cost.hpp"
#include "pta/model/files.hpp"
#include "pta/model/network.hpp"
#include "pta/plan/evaluator.hpp"

namespace optempo {
namespace {

TEST(Arithmetic, HasNoResultWhereItOverflowsOrIsUndefined) {
  EXPECT_EQ(apply(Op::kDivide, -7, 2), -3);
  EXPECT_EQ(apply(Op::kPower, -1, INT64_MAX), -1);
  EXPECT_FALSE(apply(Op::kAdd, INT64_MAX, 1));
  EXPECT_FALSE(apply(Op::kNegate, INT64_MIN));
  EXPECT_FALSE(apply(Op::kDivide, INT64_MIN, -1));
  EXPECT_FALSE(apply(Op::kModulo, 1, 0));
  EXPECT_FALSE(apply(Op::kPower, 2, 63));
  EXPECT_FALSE(apply(Op::kShiftLeft, 1, -1));
}

TEST(Cost, OverflowIsAnError) {
  EXPECT_EQ(Cost{2} * 3 - Cost{1}, Cost{5});
  EXPECT_THROW(Cost{INT64_MAX - 1} + Cost{1}, InputError);
  EXPECT_THROW(Cost{INT64_MAX / 2} * 3, InputError);
}

TEST(Builders, FoldConstantsButKeepEffectsAndErrors) {
  Network network;
  const Expr n = network.declare({"n", int_type({0, 9})});
  EXPECT_EQ(binary(Op::kMultiply, number(6), number(7)).value(), 42);
  EXPECT_FALSE(binary(Op::kDivide, number(1), number(0)).is_constant());
  EXPECT_TRUE(all_of({truth(false), n}).is_constant());
  EXPECT_EQ(all_of({assign(n, number(1)), truth(false)}).operands().size(), 2);
  EXPECT_EQ(any_of({any_of({n, n}), truth(false), n}).operands().size(), 3);
}

TEST(Network, LaysOutAndNamesCells) {
  Network network;
  const ProcessId owner = network.processes.add({.name = "P(0)"});
  const TypePtr record = struct_type({{"x", clock_type()}, {"a", array_type(bool_type(), 2)}});
  const Expr table =
      network.declare({"t", array_type(record, Range{1, 2}), Storage::kState, owner});
  const auto cell = network.fixed_cell(element(field(element(table, number(2)), 1), number(1)));
  ASSERT_EQ(cell, CellId{5});
  EXPECT_EQ(network.cell_name(*cell), "P(0).t[2].a[1]");
  EXPECT_EQ(network.clocks.size(), 2);
  EXPECT_FALSE(network.fixed_cell(element(table, number(0))));
}

TEST(Sources, CountColumnsInCharacters) {
  Sources sources;
  Place place = sources.add({"f", "guard", std::make_shared<const std::string>("one\nété x\n")});
  place.offset = 10;
  EXPECT_STREQ(sources.error(place, "bad").what(), "f:2:5: bad (guard)\n  été x\n      ^");
  EXPECT_STREQ(sources.error({}, "bad").what(), "bad");
}

TEST(Suggestion, OffersOnlyNearNames) {
  const std::vector<std::string> names = {"count", "x"};
  EXPECT_EQ(suggestion("cuont", names), "; did you mean 'count'?");
  EXPECT_EQ(suggestion("y", names), "");
  EXPECT_EQ(suggestion("total", names), "");
}

TEST(Files, LoseTheirByteOrderMark) {
  const auto path = std::filesystem::path(testing::TempDir()) / "optempo_marked.txt";
  write_file(path, "\xEF\xBB\xBFtext");
  EXPECT_EQ(read_file(path), "text");
  std::filesystem::remove(path);
  EXPECT_THROW(read_file(path), InputError);
}

class ClockForms : public testing::Test {
 protected:
  /// The condition that the digits of `code` spell.
  Expr condition(std::uint64_t& code, int depth) const {
    const auto choose = [&](std::uint64_t choices) {
      const std::uint64_t choice = code % choices;
      code /= choices;
      return static_cast<int>(choice);
    };
    const int shape = choose(depth == 0 ? 3 : 7);
    if (shape == 0) return flag_;
    if (shape < 3) {
      const auto op = static_cast<Op>(static_cast<int>(Op::kLess) + choose(6));
      return binary(op, x_, shape == 1 ? number(1) : binary(Op::kAdd, y_, flag_));
    }
    const Expr first = condition(code, depth - 1);
    if (shape == 3) return unary(Op::kNot, first);
    const Expr second = condition(code, depth - 1);
    if (shape == 4) return conditional(flag_, first, second);
    return shape == 5 ? all_of({first, second}) : any_of({first, second});
  }

  static bool holds(const Conjunction& conjunction, Evaluator& state) {
    const auto reading = [&](const Expr& clock) {
      return clock ? state.amount(clock) : Fraction{};
    };
    return state.holds(conjunction.test) &&
           std::ranges::all_of(conjunction.clock_conditions, [&](const ClockCondition& each) {
             const Fraction difference = reading(each.left) - reading(each.right);
             const Fraction limit{state.value(each.limit)};
             return !state.holds(each.when) ||
                    (each.strict ? difference < limit : difference <= limit);
           });
  }

  Network network_;
  Expr flag_ = network_.declare({"flag", bool_type()});
  Expr x_ = network_.declare({"x", clock_type()});
  Expr y_ = network_.declare({"y", clock_type()});
};

TEST_F(ClockForms, AlternativesMeanTheSameAsTheCondition) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    std::uint64_t code = random();
    const Expr whole = condition(code, 3);
    const std::vector<Conjunction> alternatives = disjunctive_form(whole, network_.sources);
    for (int point = 0; point < 18; ++point) {
      Evaluator state(network_);
      state.set_variable(CellId{0}, point % 2);
      state.set_clock(ClockId{0}, Fraction{point / 2 % 3});
      state.set_clock(ClockId{1}, Fraction{point / 6});
      const auto met = [&](const Conjunction& each) { return holds(each, state); };
      ASSERT_EQ(std::ranges::any_of(alternatives, met), state.holds(whole)) << point;
    }
  }
}

TEST_F(ClockForms, LinearFormsSeparateClocksFromNumbers) {
  const Expr price = binary(Op::kMultiply, number(3), binary(Op::kSubtract, x_, number(120)));
  const LinearForm form = linear_form(price, network_.sources);
  ASSERT_EQ(form.terms.size(), 1);
  EXPECT_EQ(form.terms[0].factor.value(), 3);
  EXPECT_EQ(form.constant.value(), -360);
  EXPECT_THROW(linear_form(binary(Op::kMultiply, x_, y_), network_.sources), InputError);
}

}  // namespace
}  // namespace optempo
