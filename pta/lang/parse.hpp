#pragma once

#include "pta/lang/cursor.hpp"
#include "pta/lang/syntax.hpp"

// The grammar, by recursive descent. Each function reads one construct and stops after it.
namespace optempo::lang {

NodePtr parse_expression(Cursor& in);
/// An expression inside a type. It is read once, where `parse_expression` may read twice, because
/// types and expressions nest in each other.
NodePtr parse_bound(Cursor& in);
/// Expressions separated by commas, which run in order.
NodePtr parse_update(Cursor& in);
/// A guard or an invariant, where a comma means `&&`.
NodePtr parse_condition(Cursor& in);
/// `channel!` or `channel?`
void parse_sync(Cursor& in, EdgeSyntax& edge);

NodePtr parse_type(Cursor& in);
/// `i : T, j : U`
Nodes parse_select(Cursor& in);
/// Up to a closing parenthesis or the end.
Nodes parse_parameters(Cursor& in);
/// Variables, typedefs or a function, up to and including the final `;` or `}`.
void parse_declaration(Cursor& in, Nodes& declarations);
/// Whether the next tokens start a declaration and not an expression.
bool at_declaration(const Cursor& in);
NodePtr parse_block(Cursor& in);

/// Declarations, processes, instantiations and the system line, to the end of the passage.
void parse_top_level(Cursor& in, Document& document);

/// The version that a "generated from UPPAAL 4.0.2" comment names decides the precedence.
Precedence precedence_in_header(std::string_view text);

}  // namespace optempo::lang
