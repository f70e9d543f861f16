#include "tests/lang/snippets.hpp"

namespace optempo {
namespace {

using testing::HasSubstr;

/// A faulty model, and a part of its message.
using Faults = std::vector<std::pair<std::string, std::string>>;

void expect_messages(const Faults& faults) {
  for (const auto& [text, message] : faults) {
    EXPECT_THAT(load_error(text), HasSubstr(message)) << text.substr(0, 300);
  }
}

std::string instance_of(const std::string& parameters, const std::string& rest) {
  return "int n; chan c; process P(" + parameters + ") { state a; init a; } " + rest;
}

TEST(Diagnostics, ShowThePlaceTheLineAndANearName) {
  EXPECT_EQ(load_error("int count;\nint n = cuont;\n" + one_edge("")),
            "m:2:9: unknown name 'cuont'; did you mean 'count'?\n  int n = cuont;\n          ^");
}

TEST(Diagnostics, Syntax) {
  expect_messages({
      {"", "m: the file is empty"},
      {"int n;", "without a system line"},
      {"int n = 1 +\n\n", "m:1:12: expected an expression, but the text ends here"},
      {"int n; /* more", "never closed"},
      {"int n = 99999999999999999999;", "64 bits"},
      {"int n = 1 ≤ 2;", "found '≤'"},
      {"int if;", "expected a name"},
      {"\xFF\xFEi", "UTF-16"},
      {"process P() { state a, =b; init a; }", "expected a location, but found '='"},
      {one_edge("", "guard true; guard false;"), "once each"},
      {one_edge("", "guard (false, true);"), "comma inside parentheses"},
      {one_edge("chan c;", "sync c;"), "expected '!' or '?'"},
      {one_xml_edge("").substr(0, 90), "cut off"},
      {"<html/>", "not an UPPAAL model"},
      {one_xml_edge("", "<label kind='gaurd'>true</label>"), "label of kind 'gaurd'"},
      {one_xml_edge("", "", "<sytem/>"), "unexpected element <sytem>"},
      {"<nta><template><name>P</name></template></nta>", "has no <init"},
  });
}

TEST(Diagnostics, Names) {
  expect_messages({
      {one_edge("int n; bool n;"), "'n' is declared twice"},
      {"process P() { state a, a; init a; } system P;", "'a' is declared twice"},
      {"process P() { state idle; init idel; } system P;", "did you mean 'idle'"},
      {"process Gate() { state a; init a; } system gate;", "did you mean 'Gate'"},
      {one_edge("struct { int size; } s;", "guard s.sise;"), "did you mean 'size'"},
      {instance_of("", "system P, P;"), "listed twice"},
      {instance_of("int k", "system P;"), "needs an argument for 'k'"},
      {instance_of("int k", "A = P(); system A;"), "takes 1 argument(s), not 0"},
      {instance_of("int k", "A = P(n); system A;"), "value parameter"},
      {instance_of("int &k", "A = P(1); system A;"), "reference parameter"},
      {instance_of("int &k", "A = P(c); system A;"), "expected a number, but this is a channel"},
      {instance_of("const int[0,1] k", "A = P(2); system A;"), "2 is out of range for A.k"},
      {instance_of("chan &k", "chan d[2]; A = P(d[2]); system A;"), "index 2 is out of range"},
  });
}

TEST(Diagnostics, Types) {
  expect_messages({
      {one_edge("chan c;", "guard c + 1;"), "expected a number, but this is a channel"},
      {one_edge("int n;", "sync n!;"), "expected a channel"},
      {one_edge("int n;", "guard n[0];"), "expected an array"},
      {one_edge("int n;", "guard n.f;"), "expected a struct"},
      {one_edge("int a[2], b[3];", "assign a = b;"), "indices 0 to 1"},
      {one_edge("const int N = 1;", "assign N = 2;"), "'N' is constant"},
      {one_edge("", "select i : int[0,1]; assign i++;"), "'i' is constant"},
      {one_edge("int n;", "assign n + 1 = 2;"), "only a variable"},
      {one_edge("void f(const int n) { n = 1; }"), "'n' is constant"},
      {one_edge("const int T[1] = {1}; void f(int &n[1]) { n[0] = 1; }", "assign f(T);"),
       "'T' is constant"},
      {one_edge("void f(int &n) { n = 1; }", "assign f(1);"), "needs a variable"},
      {one_edge("void f() {}", "guard f();"), "without a value"},
      {one_edge("void f() {}", "assign f(1);"), "takes 0 argument(s)"},
      {one_edge("int f() { return; }"), "must return a value"},
      {one_edge("int f() { }"), "never returns"},
      {one_edge("void f() { break; }"), "not inside a loop"},
      {one_edge("int n; int a[n];"), "must be a constant"},
      {one_edge("int n; int f() { return n; } const int N = f();"), "must be a constant"},
      {one_edge("const int N = 1 / 0;"), "m:1:17:"},
      {one_edge("int a[0];"), "at least one element"},
      {one_edge("int[3,1] n;"), "is empty"},
      {one_edge("int[1,3] n;"), "needs an initial value"},
      {one_edge("int n = 40000;"), "out of range for n"},
      {one_edge("int a[2] = {1};"), "1 value(s), but 2"},
      {one_edge("urgent int n;"), "only a channel"},
      {one_edge("const int optempo_cost_scale = 0;"), "at least 1"},
  });
}

TEST(Diagnostics, SideEffects) {
  const std::string functions =
      "int n; chan c[2]; int set(int &k) { return k = 1; } int g() { return set(n); } "
      "int own() { int k; return set(k); }";
  expect_messages({
      {one_edge(functions, "guard n = 1;"), "a guard must have no side effects; to compare"},
      {one_edge(functions, "guard set(n);"), "'set' has some"},
      {one_edge(functions, "sync c[g()]!;"), "a synchronisation must have no side effects"},
      {one_edge(functions, "", "n++"), "an invariant must have no side effects"},
      {one_edge(functions, "guard own();"), "no error"},
  });
}

TEST(Diagnostics, ClocksAndPrices) {
  const std::string clocks = "clock x, y; int n;";
  expect_messages({
      {one_edge(clocks, "guard x + y < 1;"), "one clock, or the difference of two"},
      {one_edge(clocks, "guard x;"), "can only be compared"},
      {one_edge(clocks, "", "x < 1 || y < 1"), "one conjunction"},
      {one_edge(clocks, "guard x < 1 || y < 1;", "n == 0 || x - y < n"), "no error"},
      {one_edge(clocks, "assign n = x;"), "clock in an update"},
      {one_edge(clocks, "assign x++;"), "can only be set"},
      {one_edge(clocks, "assign cost += x * y;"), "not linear"},
      {one_edge(clocks, "", "cost' == x"), "clock in a rate"},
      {one_edge(clocks, "", "cost' == 1 - 3"), "negative rate -2"},
      {one_edge(clocks, "assign cost += -1;"), "negative price -1"},
      {one_edge(clocks, "select i : int[-1,1]; guard i > 0; assign cost += i;"), "no error"},
      {one_edge(clocks, "assign cost -= 1;"), "can only grow"},
      {one_edge(clocks, "", "cost' == 1 && cost' == 2"), "only one cost rate"},
      {one_edge(clocks, "", "cost' == n ? 1 : 2"), "cost' == (busy ? 3 : 1)"},
      {one_edge("int cost;", "", "cost' == 1"), "ordinary variable"},
      {one_edge("clock cost;", "assign cost = 0;"), "cannot be reset"},
  });
}

TEST(Diagnostics, RefuseFeaturesByName) {
  const std::string clocks = "clock x, y; broadcast chan all; urgent chan now;";
  expect_messages({
      {one_edge("chan a, b; chan priority a < b;"), "priorities are not supported"},
      {instance_of("", "Q = P(); system P < Q;"), "priorities are not supported"},
      {one_edge(clocks, "", "x' == 0"), "stopwatches"},
      {one_edge("clock x[2];", "", "forall (i : int[0,1]) x[i]' == i"), "stopwatches"},
      {one_edge(clocks, "guard x > 1; sync all?;"), "clock guards on broadcast receivers"},
      {one_edge(clocks, "guard x > 1; sync now!;"), "clock guards on urgent channels"},
      {one_edge(clocks, "assign x = y + 1;"), "clock-to-clock"},
      {one_edge(clocks + "bool f() { return x > 1; }"), "clock in a function is not supported"},
      {one_edge(clocks + "void f() { cost += x; }"), "clock in a function is not supported"},
      {one_edge("", "guard cost < 5; assign cost += 1;"), "reading the cost is not supported"},
      {one_edge("double d;"), "doubles"},
      {one_edge("", "guard 1.5 > 1;"), "doubles"},
      {one_edge("const string s = \"a\";"), "strings"},
      {one_edge("int f() { return f(); }"), "recursive functions"},
      {one_edge("", "probability 1;"), "probabilities"},
      {"process P() { state a; branchpoint b; init a; }", "branchpoints"},
      {"process P() { state a; init a; trans a -u-> a {}; }", "uncontrollable edges"},
      {one_xml_edge("", "<label kind='probability'>1</label>"), "probabilities"},
      {one_edge("dynamic Child(int n);"), "dynamic templates"},
      {one_edge("import \"lib.so\" { int f(); };"), "external functions"},
      {one_edge("int n; before_update { n = 0 }"), "before_update"},
  });
}

TEST(Diagnostics, LimitsAreNamed) {
  std::string calls = "int f0() { return 0; }";
  std::string types = "typedef int T0;";
  for (int i = 1; i < 1000; ++i) {
    calls += "int f" + std::to_string(i) + "() { return f" + std::to_string(i - 1) + "(); }";
    types += "typedef T" + std::to_string(i - 1) + " T" + std::to_string(i) + "[1];";
  }
  expect_messages({
      {"int n = " + repeated("(", 200'000), "nesting is deeper than the limit"},
      {"int n = " + repeated("!", 200'000), "nesting is deeper than the limit"},
      {"void f() " + repeated("{", 200'000), "nesting is deeper than the limit"},
      {"int n = 1" + repeated("+1", 200'000), "chain of operators"},
      {one_edge("int n;", "guard n" + repeated("+n", 900) + repeated("&&n", 20'000) + ";"),
       "no error"},
      {one_edge(calls), "counting the functions that it calls"},
      {one_edge(types), "nested deeper than the limit"},
      {one_edge("int a[2000000000];"), "limit of 4000000 elements"},
      {one_edge("int a[4294967296][4294967296];"), "limit of 4000000 elements"},
      {instance_of("const int[0,99999] k", "system P;"), "limit of 10000 processes"},
      {one_edge("", "select i : int, j : int;"), "limit of 1000000 edges"},
      {one_edge("", "guard forall (i : int) forall (j : int) i < j;"), "limit of 1000000 copies"},
  });
}

TEST(Diagnostics, EveryCutOffModelIsAnError) {
  const std::string xta = one_edge("typedef struct { int a[2]; } S; int f(S &s) { return s.a[0]; }",
                                   "select i : int[0,1]; guard i > 0; assign cost += 1;");
  for (const std::string& text : {xta.substr(0, xta.size() - 1), write_xml({network_of(xta)})}) {
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
      EXPECT_THAT(load_error(text.substr(0, size)), testing::StartsWith("m:")) << size;
    }
  }
}

TEST(Diagnostics, InGoalsAndGuides) {
  Network network = network_of(one_edge("int n; clock x;"));
  ExpressionReader reader(network);
  const auto goal_error = [&](const char* text) {
    return error_from([&] { reader.condition(text, "--goal"); });
  };
  EXPECT_THAT(goal_error("p.a || P.a"),
              HasSubstr("--goal:1:1: unknown process 'p'; did you mean 'P'"));
  EXPECT_THAT(goal_error("P.A"), HasSubstr("did you mean 'a'"));
  EXPECT_THAT(goal_error("P"), HasSubstr("is a process"));
  EXPECT_THAT(goal_error("n++"), HasSubstr("no side effects"));
  EXPECT_THAT(goal_error("A[] n > 0"), HasSubstr("E<> condition"));
  EXPECT_THAT(goal_error("deadlock"), HasSubstr("not supported"));
  EXPECT_THAT(error_from([&] { reader.value("x * x", "guide"); }), HasSubstr("not linear"));
  EXPECT_EQ(write_expression(reader.update("n := 1, x = 0", "guide"), network), "n = 1, x = 0");
}

}  // namespace
}  // namespace optempo
