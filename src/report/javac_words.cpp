// javac's keys for its errors, in words.

#include "report/wording.hpp"

namespace mutascape {

std::string javac_error_in_words(std::string_view key) {
  // Those of the rest read well enough, such as `else.without.if`.
  static const std::map<std::string_view, std::string_view> meanings{
      {"already.defined", "the name is already defined"},
      {"break.outside.switch.loop", "break outside a switch or loop"},
      {"call.must.be.first.stmt.in.ctor", "a constructor's call is not first"},
      {"cant.apply.symbol", "the arguments do not fit"},
      {"cant.apply.symbols", "no overload fits the arguments"},
      {"cant.assign.val.to.final.var", "a final variable is assigned"},
      {"cant.deref", "a primitive is dereferenced"},
      {"cant.ref.before.ctor.called", "used before the superclass is constructed"},
      {"cant.ref.non.effectively.final.var", "a captured variable is not final"},
      {"cant.resolve", "unknown name, in no named class"},
      {"cant.resolve.args", "unknown method, in no named class"},
      {"cant.resolve.location", "unknown variable or type"},
      {"cant.resolve.location.args", "unknown method"},
      {"const.expr.req", "a constant is required"},
      {"cont.outside.loop", "continue outside a loop"},
      {"does.not.override.abstract", "an abstract method is not implemented"},
      {"doesnt.exist", "unknown package"},
      {"except.already.caught", "the exception is already caught"},
      {"except.never.thrown.in.try", "the exception is never thrown"},
      {"expected", "a token is missing"},
      {"expected2", "one of two tokens is missing"},
      {"expected3", "one of three tokens is missing"},
      {"expected4", "a class or interface is expected"},
      {"foreach.not.applicable.to.type", "the value cannot be iterated"},
      {"icls.cant.have.static.decl", "a static member in an inner class"},
      {"illegal.forward.ref", "a field is used before its declaration"},
      {"illegal.start.of.expr", "illegal start of an expression"},
      {"illegal.start.of.stmt", "illegal start of a statement"},
      {"illegal.start.of.type", "illegal start of a type"},
      {"invalid.meth.decl.ret.type.req", "a method has no return type"},
      {"missing.meth.body.or.decl.abstract", "a method has no body"},
      {"missing.ret.stmt", "a return is missing"},
      {"mod.not.allowed.here", "the modifier is not allowed"},
      {"non-static.cant.be.ref", "an instance member in a static context"},
      {"not.stmt", "not a statement"},
      {"operator.cant.be.applied", "a unary operator does not fit its operand"},
      {"operator.cant.be.applied.1", "a binary operator does not fit its operands"},
      {"orphaned", "case outside a switch"},
      {"premature.eof", "the file ends too early"},
      {"prob.found.req", "incompatible types"},
      {"recursive.ctor.invocation", "a constructor calls itself"},
      {"ref.ambiguous", "the name is ambiguous"},
      {"report.access", "the member is not accessible"},
      {"ret.outside.meth", "return outside a method"},
      {"try.without.catch.finally.or.resource.decls", "try without catch, finally or resources"},
      {"undef.label", "unknown label"},
      {"unreachable.stmt", "unreachable statement"},
      {"unreported.exception.need.to.catch.or.throw",
       "an exception is neither caught nor declared"},
      {"var.might.already.be.assigned", "a final variable may be assigned twice"},
      {"var.might.not.have.been.initialized", "a variable may have no value"},
      {"variable.not.allowed", "a declaration is not allowed here"},
  };
  constexpr std::string_view prefix = "compiler.err.";
  if (!key.starts_with(prefix)) {
    return std::string(key);
  }
  key.remove_prefix(prefix.size());
  const auto found = meanings.find(key);
  return found == meanings.end() ? replace_all(std::string(key), ".", " ")
                                 : std::string(found->second);
}

}  // namespace mutascape
