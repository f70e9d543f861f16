#include "pta/lang/declaration_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pta/lang/shapes.hpp"

namespace optempo::lang {
namespace {

/// Where the rows of a table wrap, which leaves room for the indent.
constexpr std::size_t kTableWidth = 88;
constexpr const char* kNameSlot = "@";

std::string margin(int indent) { return std::string(2 * static_cast<std::size_t>(indent), ' '); }

std::string range_text(Range range) {
  return fmt::format("int[{},{}]", write_number(range.low), write_number(range.high));
}

/// Any 64-bit value, which the language gives only to `const int`.
std::string wide_pattern() { return range_text(kInt64Range) + " " + kNameSlot; }

/// `{a, b}`, on one line if it is short, and otherwise with its items filling lines of their own.
std::string list_text(const std::vector<std::string>& items, int indent) {
  std::size_t width = 0;
  for (const std::string& item : items) width += item.size() + 2;
  if (width < kTableWidth * 2 / 3) return fmt::format("{{{}}}", fmt::join(items, ", "));
  std::string text = "{";
  std::size_t used = kTableWidth;
  for (const std::string& item : items) {
    const bool wraps = used + item.size() > kTableWidth || item.starts_with('{');
    text += wraps ? fmt::format("\n{}{},", margin(indent + 1), item) : fmt::format(" {},", item);
    used = (wraps ? 0 : used) + item.size() + 2;
  }
  text.back() = '}';
  return text;
}

/// The value that `next` gives to the local that `declaration` introduces, if that is all it does.
Expr initial_value(const Statement& declaration, const Statement& next) {
  if (next.kind != Statement::Kind::kExpression || next.expr.op() != Op::kAssign) return {};
  const Expr& target = next.expr.operand(0);
  const bool plain = static_cast<Op>(next.expr.value()) == Op::kAssign;
  if (!plain || target.op() != Op::kObject || target.value() != declaration.expr.value()) return {};
  Mentions mentions;
  mentions.add(next.expr.operand(1));
  const bool reads_itself = mentions.objects.contains(static_cast<ObjectId>(target.value()));
  return reads_itself ? Expr{} : next.expr.operand(1);
}

}  // namespace

DeclarationWriter::DeclarationWriter(const Network& network, const Spelling& spelling,
                                     ExpressionWriter& expressions)
    : network_(network), spelling_(spelling), expressions_(expressions) {
  taken_.insert(spelling.objects.begin(), spelling.objects.end());
  taken_.insert(spelling.functions.begin(), spelling.functions.end());
  for (const auto& [name, type] : network.named_types) {
    if (type->kind == Type::Kind::kStruct && wishes_.emplace(type.get(), name).second) continue;
    if (type->kind == Type::Kind::kInt && type->range == kInt64Range && defined_.empty()) {
      define(wide_pattern(), name);
      continue;
    }
    taken_.insert(name);
  }
  for (const auto& [name, type] : network.named_types) {
    const std::string text = declarator(*type, name);
    if (text == fmt::format("{0} {0}", name)) continue;
    taken_.insert(name);
    typedefs_ += fmt::format("typedef {};\n", text);
  }
}

std::string DeclarationWriter::variable(ObjectId id, int indent, bool meta) {
  const Object& object = network_.objects[id];
  const bool constant = object.storage == Storage::kConstant;
  std::string text = margin(indent);
  if (constant) text += "const ";
  if (meta && object.storage == Storage::kMeta) text += "meta ";
  text += declarator(*object.type, spelling_.objects[id], constant);
  const auto cells =
      std::span(network_.cells).subspan(index_of(object.first_cell), object.type->cells);
  if (constant || std::ranges::any_of(cells, [](const Cell& cell) { return cell.initial != 0; })) {
    text += " = " + initialiser(*object.type, index_of(object.first_cell), indent);
  }
  return text + ";\n";
}

std::string DeclarationWriter::declarator(const Type& type, const std::string& name,
                                          bool constant) {
  if (type.kind != Type::Kind::kArray) return type_name(type, constant) + " " + name;
  const std::string size =
      type.range.low == 0 ? fmt::to_string(type.range.high + 1) : range_text(type.range);
  return declarator(*type.element, fmt::format("{}[{}]", name, size), constant);
}

std::string DeclarationWriter::type_name(const Type& type, bool constant) {
  switch (type.kind) {
    case Type::Kind::kVoid:
      return "void";
    case Type::Kind::kBool:
      return "bool";
    case Type::Kind::kClock:
      return "clock";
    case Type::Kind::kChannel:
      return fmt::format("{}{}chan", type.urgent ? "urgent " : "",
                         type.broadcast ? "broadcast " : "");
    case Type::Kind::kArray:
      return define(declarator(type, kNameSlot), "array_t");
    case Type::Kind::kStruct: {
      std::string text = "struct {";
      for (const Field& part : type.fields)
        text += "\n  " + declarator(*part.type, part.name) + ";";
      const auto wish = wishes_.find(&type);
      return define(text + "\n} " + kNameSlot, wish == wishes_.end() ? "record_t" : wish->second);
    }
    default:
      if (type.range == kPlainIntRange || (constant && type.range == kInt64Range)) return "int";
      if (type.range != kInt64Range) return range_text(type.range);
      return define(wide_pattern(), "wide_t");
  }
}

const std::string& DeclarationWriter::define(const std::string& pattern, const std::string& wish) {
  std::string& name = defined_[pattern];
  if (!name.empty()) return name;
  name = fresh_name(wish, taken_);
  std::string text = pattern;
  typedefs_ += fmt::format("typedef {};\n", text.replace(text.find(kNameSlot), 1, name));
  return name;
}

std::string DeclarationWriter::initialiser(const Type& type, std::size_t first_cell,
                                           int indent) const {
  if (!type.is_compound()) {
    const std::int64_t value = network_.cells[id_at<CellId>(first_cell)].initial;
    return type.kind == Type::Kind::kBool ? fmt::to_string(value != 0) : write_number(value);
  }
  std::vector<std::string> items;
  for (const Field& part : type.fields) {
    items.push_back(initialiser(*part.type, first_cell + part.offset, indent + 1));
  }
  for (std::size_t i = 0; type.element && i < value_count(type.range); ++i) {
    items.push_back(initialiser(*type.element, first_cell + i * type.element->cells, indent + 1));
  }
  return list_text(items, indent);
}

std::string DeclarationWriter::function(FunctionId id, int indent) {
  const Function& function = network_.functions[id];
  Mentions mentions;
  mentions.add(function.body);
  const std::set<ObjectId> written = expressions_.effects().of(id).written_references;
  std::vector<std::string> parameters;
  for (const ObjectId parameter : function.parameters) {
    const Object& object = network_.objects[parameter];
    const bool reference = object.storage == Storage::kReference;
    // Only a const reference takes a constant table.
    const bool constant = reference && is_data(*object.type) && !written.contains(parameter);
    parameters.push_back(
        (constant ? "const " : "") +
        declarator(*object.type, (reference ? "&" : "") + spelling_.objects[parameter], constant));
    mentions.declared.insert(parameter);
  }
  std::string text =
      fmt::format("{}{} {}({}) {{\n", margin(indent), type_name(*function.result, false),
                  spelling_.functions[id], fmt::join(parameters, ", "));
  for (const ObjectId object : mentions.objects) {
    if (network_.objects[object].storage == Storage::kLocal &&
        !mentions.declared.contains(object)) {
      text += variable(object, indent + 1);
    }
  }
  return text + lines({&function.body, 1}, indent + 1) + margin(indent) + "}\n";
}

std::string DeclarationWriter::lines(std::span<const Statement> statements, int indent) {
  if (statements.size() == 1 && statements[0].kind == Statement::Kind::kBlock) {
    return lines(statements[0].body, indent);
  }
  std::string text;
  std::size_t at = 0;
  for (; at < statements.size() && statements[at].kind == Statement::Kind::kDeclare; ++at) {
    const auto id = static_cast<ObjectId>(statements[at].expr.value());
    const Expr value =
        at + 1 < statements.size() ? initial_value(statements[at], statements[at + 1]) : Expr{};
    if (!value) {
      text += variable(id, indent);
      continue;
    }
    text += fmt::format("{}{} = {};\n", margin(indent),
                        declarator(*network_.objects[id].type, spelling_.objects[id]),
                        expressions_.text(value));
    ++at;
  }
  for (; at < statements.size() && statements[at].kind != Statement::Kind::kDeclare; ++at) {
    text += statement(statements[at], indent);
  }
  if (at == statements.size()) return text;
  // UPPAAL takes declarations only at the start of a block.
  return text + fmt::format("{0}{{\n{1}{0}}}\n", margin(indent),
                            lines(statements.subspan(at), indent + 1));
}

std::string DeclarationWriter::braced(const Statement& statement, int indent) {
  return fmt::format("{{\n{}{}}}", lines({&statement, 1}, indent + 1), margin(indent));
}

std::string DeclarationWriter::statement(const Statement& statement, int indent) {
  const auto line = [&](const std::string& text) { return margin(indent) + text + "\n"; };
  const auto expr = [&] { return expressions_.text(statement.expr); };
  const auto body = [&](std::size_t position) { return braced(statement.body[position], indent); };
  switch (statement.kind) {
    case Statement::Kind::kExpression: {
      const std::string steps = expressions_.update(statement.expr);
      return steps.empty() ? "" : line(steps + ";");
    }
    case Statement::Kind::kIf:
      return line(fmt::format("if ({}) {}{}", expr(), body(0),
                              statement.body.size() > 1 ? " else " + body(1) : ""));
    case Statement::Kind::kWhile:
      if (!statement.step) return line(fmt::format("while ({}) {}", expr(), body(0)));
      return line(
          fmt::format("for (; {}; {}) {}", expr(), expressions_.update(statement.step), body(0)));
    case Statement::Kind::kDoWhile:
      return line(fmt::format("do {} while ({});", body(0), expr()));
    case Statement::Kind::kForEach:
      return line(fmt::format("for ({} : {}) {}", expr(), range_text(statement.expr.type().range),
                              body(0)));
    case Statement::Kind::kReturn:
      return line(statement.expr ? fmt::format("return {};", expr()) : "return;");
    case Statement::Kind::kBreak:
      return line("break;");
    case Statement::Kind::kContinue:
      return line("continue;");
    default:
      return line(braced(statement, indent));
  }
}

}  // namespace optempo::lang
