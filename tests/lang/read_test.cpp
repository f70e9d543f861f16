#include <filesystem>
#include <fstream>

#include "pta/plan/evaluator.hpp"
#include "tests/lang/snippets.hpp"

namespace optempo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

struct Meaning {
  std::string declarations;
  std::string update;
  /// Holds after the update.
  std::string condition;
};

bool holds_after_first_edge(Network network, const std::string& condition) {
  const Expr expr = ExpressionReader(network).condition(condition, "test");
  Evaluator state(network);
  state.wait(Fraction{7});
  state.take(ProcessId{}, EdgeId{});
  state.finish_step();
  return state.holds(expr);
}

const std::vector<Meaning>& meanings() {
  static const std::vector<Meaning> kMeanings = {
      {"int n;", "n = 2 + 3 * 4 - 7 / 2 % 2", "n == 13"},
      {"int n, k = 3;", "n = 10 - (k - 1) - -k", "n == 11"},
      {"int n, k = 2;", "n = (1 << k + 1 | 1) ^ 6 & 3", "n == 11"},
      {"int n, k = 5;", "n = k <? 3 >? 1 + k ** 2", "n == 26"},
      {"int n, k = -4;", "n = abs(k) + -(-k)", "n == 0"},
      {"int n, k;", "n := k++, k += 4, k *= 2, --k, n -= k, k <<= 1", "n == -9 && k == 18"},
      {"int n, k;", "(n == 0 ? k : n) = 4", "k == 4 && n == 0"},
      {"int n, k;", "n = k = 3", "n == 3 && k == 3"},
      {"int n, k = 5;", "n = (k && true) + (k == true) + (k xor 2)", "n == 1"},
      {"bool b; int k = 5;", "b = k", "b == true"},
      {"bool b, p;", "b = ((p imply p) imply p)", "!b"},
      {"int a[2], i = 2; bool b;", "b = i < 2 && a[i] == 0", "!b"},
      {"const int big = 3000000000; int32_t n; uint8_t k = UINT8_MAX;", "n = big / 2",
       "n == 1500000000 && k == 255"},
      {"int a[2][3] = {{1, 2, 3}, {4, 5, 6}}, b[3];", "b = a[1]", "b[2] == 6 && b == a[1]"},
      {"typedef int[1,3] T; int a[T] = {7, 8, 9}, b[int[-1,0]];", "b[-1] = a[1]", "b[-1] == 7"},
      {"typedef struct { int n; bool f[2]; } S; S s = {1, {true, false}}, t;", "t = s, t.n++",
       "t.n == 2 && t.f[0] && t != s"},
      {"const struct { int n; } table[2] = {{40000}, {6}}; int i, n;", "n = table[i].n / 10",
       "n == 4000"},
      {"typedef scalar[3] S; S s; int a[S];", "a[s] = 1", "(sum (i : S) a[i]) == 1"},
      {"int a[3] = {1, 2, 3}, n;", "n = sum (i : int[0,2]) a[i] <= 2",
       "n == 2 && (forall (i : int[0,2]) a[i] > i) && exists (i : int[0,2]) a[i] == 3"},
      {"meta int m;", "m = 3", "m == 3"},
      {"int f(int n) { int s = 0, i; for (i = 1; i <= n; i++) { if (i == 2) continue; "
       "if (i > 4) break; s += i; } return s; } int n;",
       "n = f(9)", "n == 8"},
      {"int n; void f() { while (n < 3) n++; do { n += 10; } while (false); "
       "for (i : int[1,3]) n += i; for (int j = 0; j < 2; j++) n++; }",
       "f()", "n == 21"},
      {"int n = 1; int f() { int k = n; int n = k + 1; k = 0; int a[2] = {n, k}; return a[0]; }",
       "n = f()", "n == 2"},
      {"int n; int f() { int k; return ++k; }", "n = f() + f()", "n == 2"},
      {"int a[2], b[2]; void f(int v[2], int &r[2]) { v[0] = 1; r[0] = 2; }", "f(a, b)",
       "a[0] == 0 && b[0] == 2"},
      {"int f(const int &a) { return a; } const int T[2] = {3, 4}; "
       "int g(const int &t[2]) { return t[1]; } int n;",
       "n = f(n + 1) + g(T)", "n == 5"},
      {"typedef struct { int a, b; } S; S f(int n) { S s = {n, n + 1}; return s; } S s; int n;",
       "s = f(1), n = f(5).b", "s.b == 2 && n == 6"},
      {"typedef int V[2]; V f() { const int N = 2; int v[N] = {1, 2}; return v; } const V c = f(); "
       "int n;",
       "n = c[1]", "n == 2"},
      {"int f(int n) { return n * n; } const int N = f(3); int a[N], n = f(N);", "a[8] = 1",
       "n == 81"},
      {"clock x = 135, y, z[2] = {1, 2};", "y = 2", "x == 142 && y == 2 && z[1] - z[0] == 1"},
      {"clock x, y; void f(clock &c) { c = 1; y = 2; }", "f(x)", "x == 1 && y == 2"},
      {"clock x, y;", "x = y = 0", "x == 0 && y == 0"},
      {"clock x, y; bool b;", "x = b ? 0 : x, y = b ? y : 1", "x == 7 && y == 1"},
      {"int n, k; after_update { k = n + 1 }", "n = 1", "k == 2"},
      {"int cost;", "cost += 2", "cost == 2"},
      {"int sum, sup, log, rate, X, größe;", "sum = sup + log + rate + X + größe + 1", "sum == 1"},
      {"const N 5, M N + 1; const T[2] {1, 2}; int n := M;", "n := n + T[1]", "n => 8 && n =< 8"},
  };
  return kMeanings;
}

TEST(Language, MeansWhatItSaysAlsoOnceWrittenAndReadAgain) {
  for (const Meaning& meaning : meanings()) {
    const std::string text = one_edge(meaning.declarations, "assign " + meaning.update + ";");
    SCOPED_TRACE(text);
    ASSERT_EQ(load_error(text), "no error");
    const Problem problem{network_of(text)};
    EXPECT_TRUE(holds_after_first_edge(problem.network, meaning.condition));
    for (const std::string& written : {write_xta(problem), write_xml(problem)}) {
      ASSERT_EQ(load_error(written), "no error") << written;
      EXPECT_TRUE(holds_after_first_edge(network_of(written), meaning.condition)) << written;
    }
  }
}

std::string guard_of(const std::string& text) {
  const Network network = network_of(text);
  return write_expression(first_edge(network).guard, network);
}

TEST(Language, FoldsConstantsAndKeepsTheirNames) {
  const std::string table = "const int N = 2, T[3] = {4, 5, 6}; int i;";
  EXPECT_EQ(guard_of(one_edge(table, "guard i < T[N] * N && T[i] > 0;")), "i < 12 && T[i] > 0");
  Network network = network_of(one_edge(table));
  EXPECT_EQ(ExpressionReader(network).value("T[N - 1]", "test").value(), 5);
}

TEST(Language, SelectMakesOneEdgePerValue) {
  const Network network =
      network_of(one_edge("int i; chan c[3];", "select i : int[1,2], j : bool; sync c[i]!;"));
  const auto& edges = network.processes.front().edges;
  ASSERT_EQ(edges.size(), 4);
  EXPECT_THAT(edges[EdgeId{2}].selected, ElementsAre(Pair("i", 2), Pair("j", 0)));
  EXPECT_EQ(write_expression(edges[EdgeId{2}].channel, network), "c[2]");
}

std::vector<std::string> process_names(const Network& network) {
  std::vector<std::string> names;
  for (const Process& process : network.processes) names.push_back(process.name);
  return names;
}

TEST(Templates, OpenParametersMakeOneProcessPerCombination) {
  Network network = network_of(R"(
      typedef int[0,1] T;
      process P(const T a, const int[5,6] b) { int n = a + b; int f() { return n; } state s; init s; }
      Q(const T a) = P(a, 5);
      R = Q(1);
      system P, Q, R;)");
  EXPECT_THAT(process_names(network),
              ElementsAre("P(0,5)", "P(0,6)", "P(1,5)", "P(1,6)", "Q(0)", "Q(1)", "R"));
  const Expr condition = ExpressionReader(network).condition(
      "E<> R.s && R.a == 1 && P(1, 6).f() == 7 && forall (i : T) Q(i).n == 5 + i", "test");
  EXPECT_TRUE(Evaluator(network).holds(condition));
}

TEST(Templates, ReferencesShareAndValuesCopy) {
  EXPECT_TRUE(holds_after_first_edge(network_of(R"(
      int g[2]; clock x; const int T[2] = {3, 4};
      int one() { return 1; }
      process P(int &r, int v, clock &c, const int t[2]) {
        int g; state a; init a; trans a -> a { assign r = t[1], v++, c = 0, g = 9; }; }
      A = P(g[one()], 5, x, T);
      system A;)"),
                                     "g[1] == 4 && A.v == 6 && x == 0 && A.g == 9"));
}

TEST(Templates, Version3SyntaxHasReferencesByDefault) {
  const std::string text = R"(
      int n, k; clock x;
      process P(int a, b; const step, limit) {
        state s { x =< limit, a >= 0 }, t; init s;
        trans s -> t { guard a == 0, b < 1; assign a := step; }, -> s {}; }
      A := P(n, k, 2, 9);
      system A;)";
  EXPECT_TRUE(holds_after_first_edge(network_of(text), "n == 2"));
  EXPECT_EQ(guard_of(text), "n == 0 && k < 1");
  EXPECT_EQ(network_of(text).processes.front().edges.back().source, LocationId{0});
}

TEST(Templates, KeepKindsOfLocationsAndChannels) {
  const Network network = network_of(R"(
      urgent broadcast chan c; chan d;
      process P() { state a, b, e; commit b; urgent e; init e; trans a -> b { sync c?; }; }
      system P;
      progress { 1; } gantt { P: P.a -> 1; })");
  const Process& process = network.processes.front();
  EXPECT_EQ(process.locations[LocationId{1}].kind, Location::Kind::kCommitted);
  EXPECT_EQ(process.locations[process.initial].kind, Location::Kind::kUrgent);
  EXPECT_EQ(first_edge(network).sync, Edge::Sync::kReceive);
  EXPECT_TRUE(network.channels.front().urgent && network.channels.front().broadcast);
  EXPECT_FALSE(network.channels.back().urgent || network.channels.back().broadcast);
}

TEST(Prices, RatesLeaveTheInvariant) {
  for (const std::string cost : {"", "clock cost;", "hybrid clock cost;"}) {
    const Network network =
        network_of(one_edge(cost + "clock x; int n;", "assign cost += 3 * (x - 1);",
                            "x <= 5 && cost' == n + 1 && x' == 1"));
    const Location& location = network.processes.front().locations.front();
    EXPECT_EQ(write_expression(location.invariant, network), "x <= 5");
    EXPECT_EQ(write_expression(location.rate, network), "n + 1");
    EXPECT_EQ(first_edge(network).update.op(), Op::kPay);
    EXPECT_EQ(network.base_rate, 0);
    EXPECT_EQ(network.clocks.size(), 1);
  }
}

TEST(Prices, FunctionsAndConditionsMayPay) {
  const Network network = network_of(
      one_edge("const int K = -1; void f(int n) { if (K > 0) cost += K; cost += n; } bool b;",
               "assign f(2), b ? cost += 10 : cost++;"));
  EXPECT_EQ(Evaluator(network).take(ProcessId{}, EdgeId{}), Fraction{3});
}

TEST(Prices, ACostClockWithoutPricesIsTheTime) {
  EXPECT_EQ(network_of(one_edge("clock cost;", "guard cost > 2;")).base_rate, 1);
  EXPECT_EQ(network_of(one_edge("clock cost; void f() { int cost; cost += 1; }")).base_rate, 1);
}

TEST(Prices, OnlyAMetaRemainingIsABound) {
  const Network meta = network_of(one_edge("meta int remaining; int heur;"));
  EXPECT_TRUE(meta.remaining && meta.heur);
  EXPECT_FALSE(network_of(one_edge("int remaining;")).remaining);
}

TEST(Precedence, FollowsTheVersionOfTheFile) {
  const std::string model =
      one_xml_edge("bool p, q;", "<label kind='guard'>not p &amp;&amp; q</label>");
  const auto with_dtd = [&](const std::string& dtd) {
    return "<!DOCTYPE nta SYSTEM '" + dtd + "'>" + model;
  };
  EXPECT_EQ(guard_of(with_dtd("flat-1_1.dtd")), "!(p && q)");
  EXPECT_THAT(parse_model(with_dtd("flat-1_1.dtd"), "m").warnings, ElementsAre(HasSubstr("4.0")));
  EXPECT_EQ(guard_of(with_dtd("flat-1_2.dtd")), "!p && q");
  EXPECT_THAT(load_error(model), HasSubstr("add parentheses"));
  EXPECT_EQ(guard_of(one_edge("const N 1; int p;", "guard not p == N;")), "!(p == 1)");
}

TEST(Precedence, NeedsNoVersionWhereBothReadingsAgree) {
  const std::string model = one_edge("bool p, q, r;", "guard not p and q && r imply q || r;");
  EXPECT_EQ(guard_of(model), "!(!p && q && r) || q || r");
  Network network = network_of(model);
  EXPECT_EQ(write_expression(ExpressionReader(network).condition("not p && q", "test"), network),
            "!p && q");
}

TEST(Xml, PlacesPointIntoTheRawFile) {
  const std::string label =
      "<label kind='guard'>n &lt; 1 &amp;&amp;\r\n<!-- > --><![CDATA[n < ]]>nn</label>";
  EXPECT_THAT(load_error(one_xml_edge("int n;", label)),
              StartsWith("m:4:27: unknown name 'nn'; did you mean 'n'? (template P, guard)"));
}

TEST(Xml, ErrorsDuringARunNameTheirPlace) {
  const Network network = network_of(one_xml_edge(
      "int a[2], i = 2;", "<label kind='assignment'>i = i &lt;&lt; 1,\n  a[i] = 1</label>"));
  EXPECT_THAT(error_from([&] { Evaluator(network).take(ProcessId{}, EdgeId{}); }),
              testing::AllOf(StartsWith("m:4:"), HasSubstr("(template P, assignment)")));
}

TEST(Xml, HasInstantiationsQueriesAndUnnamedLocations) {
  Model model = parse_model(
      one_xml_edge(
          "int _id1;", "<label kind='comments'>anything</label>",
          "<instantiation>Q := P();</instantiation><system>system Q;</system><queries>"
          "<query><formula/></query><query><formula>// heading</formula></query>"
          "<query><formula>A[] not deadlock</formula></query>"
          "<query><formula><![CDATA[E<> Q.a\n]]>&#38;&#x26; _id1 > 0</formula></query></queries>"),
      "m");
  EXPECT_EQ(model.network.processes.front().locations.back().name, "_id1_");
  ASSERT_EQ(model.queries.size(), 2);
  EXPECT_EQ(model.queries.back().text, "E<> Q.a && _id1 > 0");
  EXPECT_EQ(write_expression(first_goal(model.queries, model.network), model.network),
            "Q.a && _id1 > 0");
}

TEST(Xml, ReadsTheUsualEncodings) {
  const std::string latin1 = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n" +
                             one_xml_edge("// caf\xE9\r\nint \xE9t\xE9 = 1 &lt; 2;");
  const std::string plain = one_xml_edge("int \xE9t\xE9;");
  std::string utf16 = "\xFF\xFE";
  for (const char c : plain) utf16 += {c, '\0'};
  for (const std::string& text : {latin1, utf16, "\xEF\xBB\xBF" + one_xml_edge("int été;")}) {
    EXPECT_EQ(network_of(text).objects.front().name, "été");
  }
}

TEST(Xml, NeverExpandsADeclaredEntity) {
  EXPECT_THAT(load_error("<!DOCTYPE nta [<!ENTITY one '1'>]>" + one_xml_edge("int n = &one;;")),
              HasSubstr("expected an expression, but found '&'"));
}

TEST(Xml, TakesAWrappedSentenceAsPartOfTheCommentAbove) {
  const auto with = [](const std::string& line) {
    return one_xml_edge("", "", "<system>// Name the\n  " + line + "\nsystem P;</system>");
  };
  EXPECT_THAT(parse_model(with("parts that run, one by one."), "m").warnings,
              ElementsAre(StartsWith("m:5:3: this line is read as the rest of the comment")));
  EXPECT_NE(load_error(with("const int n.")), "no error");
  EXPECT_NE(load_error(with("parts that run")), "no error");
}

TEST(Queries, OneToALine) {
  const std::filesystem::path path = std::filesystem::path(testing::TempDir()) / "optempo_lines.q";
  std::ofstream(path) << "// first\r\n/* E<> no\r\n*/\r\nA[] n >= 0 // always\r\n\r\nE<> P.b \\\r\n"
                         "  && nn == 1\r\n";
  Network network = network_of(one_edge("int n;"));
  const std::vector<QueryText> queries = read_queries(path, network);
  std::filesystem::remove(path);
  ASSERT_EQ(queries.size(), 2);
  EXPECT_EQ(queries[0].text, "A[] n >= 0");
  EXPECT_EQ(queries[1].text, "E<> P.b && nn == 1");
  EXPECT_THAT(error_from([&] { first_goal(queries, network); }), HasSubstr(".q:7:6: unknown name"));
  EXPECT_FALSE(first_goal({queries[0]}, network));
}

}  // namespace
}  // namespace optempo
