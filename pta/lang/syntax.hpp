#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "pta/lang/precedence.hpp"
#include "pta/model/network.hpp"

// A model as it is written, before names are looked up and templates are instantiated.
namespace optempo::lang {

struct Node;
/// Points into a NodeStore.
using NodePtr = const Node*;
using Nodes = std::vector<NodePtr>;

/// An expression, a type, a statement or a declaration. The comments list the parts in order; one
/// marked `?` may be null.
struct Node {
  enum class Kind : std::uint8_t {
    kNumber,         ///< `value`
    kTruth,          ///< `value`
    kName,           ///< `name`, also of a type
    kUnary,          ///< `op`: operand
    kBinary,         ///< `op`: left, right
    kConnective,     ///< `op` is kAnd or kOr: any number of operands
    kConditional,    ///< condition, then, otherwise
    kAssign,         ///< `op` combines: target, value
    kPostIncrement,  ///< by `value`: target
    kIndex,          ///< array, index
    kMember,         ///< `name`: struct or process
    kCall,           ///< callee, arguments
    kRate,           ///< `x'`: clock
    kQuantifier,     ///< `op` is kAnd, kOr or kAdd, over `name`: type, body
    kSequence,       ///< steps
    kList,           ///< `{1, 2}`: items

    kBasicType,   ///< `name` is the keyword; an int may have: low, high
    kScalarType,  ///< size
    kStructType,  ///< a kVariable for each field
    kArrayType,   ///< element type, size or index type
    kQualified,   ///< `value` has Qualifier bits: type

    kVariable,   ///< `name`: type, initialiser?
    kParameter,  ///< `name`, by reference if `value` is 1: type
    kTypedef,    ///< `name`: type
    kFunction,   ///< `name`: result type, body, parameters

    kBlock,    ///< declarations, statements and expressions
    kIf,       ///< condition, then, otherwise?
    kFor,      ///< start?, condition?, step?, body; also stands for `while`
    kForEach,  ///< `name`: type, body
    kDoWhile,  ///< body, condition
    kReturn,   ///< value?
    kBreak,
    kContinue,
  };

  enum Qualifier : std::uint8_t { kConst = 1, kMeta = 2, kUrgent = 4, kBroadcast = 8 };

  Kind kind;
  Op op;
  int height;
  Place place;
  std::int64_t value;
  std::span<const NodePtr> parts;
  const std::string& name;

  const Node& part(std::size_t position) const { return *parts[position]; }
};

/// What the parser says about a node that it wants made.
struct NodeDraft {
  Node::Kind kind = Node::Kind::kNumber;
  Place place;
  Nodes parts;
  std::string name;
  Op op = Op::kConstant;
  std::int64_t value = 0;
};

/// Owns syntax trees. A large model has millions of nodes, and freeing them one by one would take
/// longer than parsing them.
class NodeStore {
 public:
  NodePtr add(const NodeDraft& draft);

 private:
  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
  std::unordered_set<std::string> names_;
};

/// Whether two trees are the same apart from their places.
bool same_tree(const Node& a, const Node& b);

struct Name {
  std::string text;
  Place place;
};

struct LocationSyntax {
  /// What edges call it: its name in a text file, its id in XML.
  Name key;
  /// Empty if it has none.
  Name name;
  Location::Kind kind = Location::Kind::kNormal;
  NodePtr invariant = nullptr;
};

struct EdgeSyntax {
  Name source;
  Name target;
  /// A kVariable for each binding.
  Nodes select;
  NodePtr guard = nullptr;
  Edge::Sync sync = Edge::Sync::kNone;
  NodePtr channel = nullptr;
  NodePtr update = nullptr;
};

struct TemplateSyntax {
  Name name;
  Nodes parameters;
  Nodes declarations;
  std::vector<LocationSyntax> locations;
  Name initial;
  std::vector<EdgeSyntax> edges;
};

/// `name(parameters) = base(arguments);`
struct InstanceSyntax {
  Name name;
  Nodes parameters;
  Name base;
  Nodes arguments;
};

/// What parsing a text learns about the whole file.
struct Dialect {
  Precedence precedence = Precedence::kUnknown;
  /// Whether it uses forms that only UPPAAL 3 has, where parameters are references by default.
  bool version3 = false;
  /// Whether `cost'` or an increment of `cost` occurs.
  bool mentions_prices = false;
  std::vector<std::string> warnings;
};

struct Document {
  NodeStore nodes;
  Dialect dialect;
  Nodes declarations;
  std::vector<TemplateSyntax> templates;
  std::vector<InstanceSyntax> instances;
  std::vector<Name> system;
  NodePtr after_update = nullptr;
};

}  // namespace optempo::lang
