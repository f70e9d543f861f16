#include <utility>

#include "pta/lang/parse.hpp"
#include "pta/lang/words.hpp"

namespace optempo::lang {
namespace {

bool at_scalar_type(const Cursor& in) { return in.at("scalar") && in.at("[", 1); }

/// Wraps `type` in the array dimensions that follow a declared name.
NodePtr parse_dimensions(Cursor& in, NodePtr type) {
  Nodes sizes;
  while (in.accept("[")) {
    sizes.push_back(in.at("int") || at_scalar_type(in) ? parse_type(in) : parse_bound(in));
    in.expect("]");
  }
  for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
    type = in.make({Node::Kind::kArrayType, (*size)->place, {type, *size}});
  }
  return type;
}

NodePtr parse_struct(Cursor& in) {
  const Place place = in.place();
  in.expect("struct");
  in.expect("{");
  Nodes fields;
  do {
    const NodePtr type = parse_type(in);
    do {
      Name name = in.name("a field name");
      fields.push_back(in.make(
          {Node::Kind::kVariable, name.place, {parse_dimensions(in, type), nullptr}, name.text}));
    } while (in.accept(","));
    in.expect(";");
  } while (!in.accept("}"));
  return in.make({Node::Kind::kStructType, place, std::move(fields)});
}

NodePtr parse_unqualified_type(Cursor& in) {
  const Place place = in.place();
  if (in.at("struct")) return parse_struct(in);
  if (in.at("chan") && in.at("priority", 1) && in.at_word(2)) throw in.unsupported("priorities");
  if (at_scalar_type(in)) {
    in.take();
    in.take();
    const NodePtr size = parse_bound(in);
    in.expect("]");
    return in.make({Node::Kind::kScalarType, place, {size}});
  }
  if (in.accept("int")) {
    Nodes bounds;
    if (in.accept("[")) {
      bounds.push_back(parse_bound(in));
      in.expect(",");
      bounds.push_back(parse_bound(in));
      in.expect("]");
    }
    return in.make({Node::Kind::kBasicType, place, std::move(bounds), "int"});
  }
  if (in.at("bool") || in.at("clock") || in.at("chan") || in.at("void")) {
    return in.make({Node::Kind::kBasicType, place, {}, std::string(in.take().text)});
  }
  return in.make({Node::Kind::kName, place, {}, in.name("a type").text});
}

NodePtr parse_initialiser(Cursor& in) {
  if (!in.at("{")) return parse_expression(in);
  const Cursor::Nested nested(in);
  const Place place = in.place();
  in.take();
  Nodes items;
  do {
    items.push_back(parse_initialiser(in));
  } while (in.accept(","));
  in.expect("}");
  return in.make({Node::Kind::kList, place, std::move(items)});
}

/// Whether `const` is followed by a name with no type before it.
bool at_untyped_const(const Cursor& in) {
  if (!in.at("const") || !in.at_word(1) || is_keyword(in.peek(1).text)) return false;
  return !in.at("scalar", 1) && !in.at("meta", 1);
}

/// Takes the `const` of UPPAAL 3, which stands for `const int`.
NodePtr parse_untyped_const(Cursor& in) {
  const Place place = in.place();
  in.take();
  in.saw_version3();
  const NodePtr plain = in.make({Node::Kind::kBasicType, place, {}, "int"});
  return in.make({Node::Kind::kQualified, place, {plain}, {}, Op::kConstant, Node::kConst});
}

/// `const N 5, M N + 1;` as against `const T x = 5;`
bool at_version3_constant(const Cursor& in) {
  const bool typed =
      in.at_word(2) && (in.at("=", 3) || in.at(":=", 3) || in.at("[", 3) || in.at("(", 3));
  return at_untyped_const(in) && !typed;
}

NodePtr parse_function(Cursor& in, NodePtr result, const Name& name) {
  in.expect("(");
  const Nodes parameters = parse_parameters(in);
  in.expect(")");
  Nodes parts{result, parse_block(in)};
  parts.insert(parts.end(), parameters.begin(), parameters.end());
  return in.make({Node::Kind::kFunction, name.place, std::move(parts), name.text});
}

void parse_typedef(Cursor& in, Nodes& declarations) {
  const NodePtr type = parse_type(in);
  do {
    Name name = in.name("a name for the type");
    declarations.push_back(
        in.make({Node::Kind::kTypedef, name.place, {parse_dimensions(in, type)}, name.text}));
  } while (in.accept(","));
  in.expect(";");
}

}  // namespace

NodePtr parse_type(Cursor& in) {
  const Cursor::Nested nested(in);
  const Place place = in.place();
  std::int64_t qualifiers = 0;
  while (true) {
    if (in.accept("const")) {
      qualifiers |= Node::kConst;
    } else if (in.at_word(1) && in.accept("meta")) {
      qualifiers |= Node::kMeta;
    } else if (in.accept("urgent")) {
      qualifiers |= Node::kUrgent;
    } else if (in.accept("broadcast")) {
      qualifiers |= Node::kBroadcast;
    } else if (!in.at("clock", 1) || !in.accept("hybrid")) {
      break;
    }
  }
  NodePtr type = parse_unqualified_type(in);
  if (qualifiers == 0) return type;
  return in.make({Node::Kind::kQualified, place, {type}, {}, Op::kConstant, qualifiers});
}

Nodes parse_select(Cursor& in) {
  Nodes bindings;
  do {
    Name name = in.name("a name");
    in.expect(":");
    bindings.push_back(
        in.make({Node::Kind::kVariable, name.place, {parse_type(in), nullptr}, name.text}));
  } while (in.accept(","));
  return bindings;
}

Nodes parse_parameters(Cursor& in) {
  Nodes parameters;
  if (in.at(")") || in.at_end()) return parameters;
  NodePtr type = nullptr;
  do {
    const auto lone_name = [&](std::size_t ahead) {
      return in.at_word(ahead) && !is_keyword(in.peek(ahead).text) && !in.at("scalar", ahead) &&
             !in.at_word(ahead + 1) && !in.at("&", ahead + 1);
    };
    if (at_untyped_const(in) && lone_name(1)) {
      type = parse_untyped_const(in);
    } else if (type && lone_name(0)) {
      in.saw_version3();  // `int a, b; chan c`
    } else {
      type = parse_type(in);
    }
    const int reference = in.accept("&") ? 1 : 0;
    Name name = in.name("a parameter name");
    parameters.push_back(in.make({Node::Kind::kParameter,
                                  name.place,
                                  {parse_dimensions(in, type)},
                                  name.text,
                                  Op::kConstant,
                                  reference}));
    if (in.at(";")) in.saw_version3();
  } while (in.accept(",") || in.accept(";"));
  return parameters;
}

bool at_declaration(const Cursor& in) {
  if (!in.at_word()) return false;
  if (is_type_word(in.peek().text) || at_scalar_type(in)) return true;
  if (is_keyword(in.peek().text) || !in.at_word(1)) return false;
  return is_type_word(in.peek(1).text) || (!is_keyword(in.peek(1).text) && !in.at("xor", 1));
}

void parse_declaration(Cursor& in, Nodes& declarations) {
  if (in.at("import") && !in.at_word(1)) throw in.unsupported("external functions");
  if (in.at("dynamic") && in.at("(", 2)) throw in.unsupported("dynamic templates");
  if (in.accept(";")) return;
  if (in.accept("typedef")) return parse_typedef(in, declarations);
  if (!at_declaration(in) && !in.peek(1).text.empty()) throw in.expected("a declaration");

  const bool version3 = at_version3_constant(in);
  const NodePtr type = version3 ? parse_untyped_const(in) : parse_type(in);
  bool first = true;
  do {
    Name name = in.name("a name");
    if (std::exchange(first, false) && !version3 && in.at("(")) {
      declarations.push_back(parse_function(in, type, name));
      return;
    }
    const NodePtr full_type = parse_dimensions(in, type);
    const bool initialised = in.accept("=") || in.accept(":=") || version3;
    declarations.push_back(in.make({Node::Kind::kVariable,
                                    name.place,
                                    {full_type, initialised ? parse_initialiser(in) : nullptr},
                                    name.text}));
  } while (in.accept(","));
  in.expect(";");
}

}  // namespace optempo::lang
