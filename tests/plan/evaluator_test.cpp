#include "pta/plan/evaluator.hpp"

#include "tests/plan/sketch.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;
using Kind = Statement::Kind;

TEST(Fraction, ReadsBackWhatItWrites) {
  for (const char* text : {"0", "-12", "5611.7", "-0.25", "7/3", "-9223372036854775808",
                           "1/1099511627776", "922337203685477580.7", "0.000000000000000001"}) {
    EXPECT_EQ(Fraction::parse(text).value().text(), text);
  }
  EXPECT_EQ(Fraction::parse("1.50E+3"), Fraction{1500});
  EXPECT_EQ(Fraction::parse("25e-2"), Fraction(1, 4));
  for (const char* text : {"", "-", ".", "1/0", "1e", "1.2.3", "1e99", "1e-99", "x", "1 "}) {
    EXPECT_FALSE(Fraction::parse(text)) << text;
  }
}

TEST(Fraction, OverflowsOnlyIfTheResultDoes) {
  const Fraction large(INT64_MAX, 2);
  EXPECT_EQ(large + large, Fraction{INT64_MAX});
  EXPECT_EQ(large * Fraction(6, INT64_MAX), Fraction{3});
  EXPECT_EQ(large / Fraction(-INT64_MAX, 4), Fraction{-2});
  EXPECT_LT(Fraction(INT64_MAX - 2, INT64_MAX - 1), Fraction(INT64_MAX - 1, INT64_MAX));
  EXPECT_THROW(large * Fraction{3}, InputError);
}

Statement just(Expr expr) { return {Kind::kExpression, std::move(expr)}; }

Expr call_of(const Network& network, FunctionId function, std::vector<Expr> arguments = {}) {
  return {Op::kCall, network.functions[function].result, std::move(arguments),
          static_cast<std::int64_t>(function)};
}

TEST(Evaluator, SeesWhatIsDeclaredAfterItWasMade) {
  Sketch sketch;
  Evaluator state(sketch.network);
  state.update(assign(sketch.n, number(4)));
  const std::vector<std::int64_t> initial{7, 8, 9};
  const Expr table = sketch.network.declare(
      {"table", array_type(number_type(), Range{3, 5}), Storage::kConstant}, initial);
  EXPECT_EQ(state.value(element(table, sketch.n)), 8);
  EXPECT_EQ(state.values(table), initial);
}

TEST(Evaluator, NamesThePlaceOfEachError) {
  Sketch sketch;
  Place place = sketch.network.sources.add({"m.xta", "", std::make_shared<std::string>("a\nbcd")});
  place.offset = 3;
  const Expr row = sketch.network.declare({"row", array_type(bool_type(), 2)});
  const auto fault = [&](const Expr& expr) {
    return message_of<InputError>([&] { Evaluator(sketch.network).update(expr.at(place)); });
  };
  EXPECT_THAT(fault(assign(sketch.n, number(100))), HasSubstr("m.xta:2:2: 100 is out of range"));
  EXPECT_THAT(fault(element(row, number(2))), HasSubstr("2:2: index 2 is out of range for 'row'"));
  EXPECT_THAT(fault(binary(Op::kModulo, number(1), sketch.n)), HasSubstr("2:2: division by zero"));
  EXPECT_THAT(fault(is(number(INT64_MAX), Op::kAdd, 1)), HasSubstr("2:2: overflow"));
  EXPECT_THAT(fault(assign(sketch.x, number(-1))), HasSubstr("2:2: clock 'x' is set to"));
  EXPECT_THAT(fault(all_of({sketch.n, element(row, number(2))})), HasSubstr("nothing"));
}

TEST(Evaluator, PricesClocksAsTheyAreAtThatPoint) {
  Sketch sketch;
  Evaluator state(sketch.network);
  state.wait(Fraction(7, 3));
  EXPECT_TRUE(state.holds(is(sketch.x, Op::kGreater, 2)));
  EXPECT_FALSE(state.holds(is(sketch.x, Op::kEqual, 2)));
  const Expr price = pay(is(sketch.x, Op::kMultiply, 2));
  EXPECT_EQ(state.update(sequence({price, assign(sketch.x, number(1)), price})), Fraction(20, 3));
}

TEST(Evaluator, BindsArgumentsOnlyOnceAllAreKnown) {
  Sketch sketch;
  Network& network = sketch.network;
  const Expr left = network.declare({"left", number_type(), Storage::kLocal});
  const Expr right = network.declare({"right", number_type(), Storage::kLocal});
  const FunctionId minus = network.functions.add(
      {.name = "minus",
       .result = int_type({0, 9}),
       .parameters = {id_at<ObjectId>(left.value()), id_at<ObjectId>(right.value())},
       .body = {Kind::kReturn, binary(Op::kSubtract, left, right)}});
  Evaluator state(network);
  const Expr inner = call_of(network, minus, {number(5), number(3)});
  EXPECT_EQ(state.value(call_of(network, minus, {number(9), inner})), 7);
  EXPECT_THAT(message_of<InputError>([&] {
                state.value(call_of(network, minus, {inner, number(3)}));
              }),
              HasSubstr("-1 is out of range for the result of 'minus'"));
}

TEST(Evaluator, RunsLoops) {
  Sketch sketch;
  Network& network = sketch.network;
  const Expr i = network.declare({"i", number_type(), Storage::kLocal});
  // int i; for (; true; i++) { if (i == 2) continue; if (i == 5) break; n += i; }
  const Statement body{Kind::kBlock,
                       {},
                       {},
                       {{Kind::kIf, is(i, Op::kEqual, 2), {}, {{Kind::kContinue}}},
                        {Kind::kIf, is(i, Op::kEqual, 5), {}, {{Kind::kBreak}}},
                        just(assign(sketch.n, i, Op::kAdd))}};
  const Statement loop{
      Kind::kWhile, truth(true), Expr{Op::kPostIncrement, number_type(), {i}, 1}, {body}};
  const FunctionId add =
      network.functions.add({.name = "add",
                             .result = void_type(),
                             .body = {Kind::kBlock, {}, {}, {{Kind::kDeclare, i}, loop}}});
  const FunctionId spin = network.functions.add(
      {.name = "spin", .result = void_type(), .body = {Kind::kDoWhile, truth(true), {}, {{}}}});

  Evaluator state(network);
  state.update(sequence({call_of(network, add), call_of(network, add)}));
  EXPECT_EQ(state.value(sketch.n), 2 * (1 + 3 + 4));
  EXPECT_THAT(message_of<InputError>([&] { state.update(call_of(network, spin)); }),
              HasSubstr("has not ended"));
}

TEST(Evaluator, CopiesAndComparesStructs) {
  Network network;
  const TypePtr pair = struct_type({{"on", bool_type()}, {"level", int_type({0, 9})}});
  const std::vector<std::int64_t> initial{0, 1, 1, 7};
  const Expr pairs = network.declare({"pairs", array_type(pair, 2)}, initial);
  const Expr first = element(pairs, number(0));
  const Expr second = element(pairs, number(1));
  Evaluator state(network);
  EXPECT_TRUE(state.holds(binary(Op::kNotEqual, first, second)));
  state.update(assign(first, second));
  EXPECT_TRUE(state.holds(binary(Op::kEqual, first, second)));
  EXPECT_EQ(state.value(field(first, 1)), 7);
}

}  // namespace
}  // namespace optempo
