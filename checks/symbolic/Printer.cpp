#include "symbolic/Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::symbolic {
namespace {

/// A guard of more alternatives is cut short.
constexpr size_t MostConjunctions = 4;

constexpr llvm::StringRef KindNames[] = {"input",  "result", "guess",  "derived", "local",
                                         "global", "heap",   "shared", "literal", "function",
                                         "class",  "object", "view"};

} // namespace

std::string Printer::name(Sym Shown) const {
  if (const llvm::StringRef Given = Names.lookup(Shown); !Given.empty())
    return Given.str();
  const Symbol &S = V.symbol(Shown);
  if (const Region *Storage = Host.findRegion(Shown); Storage && Storage->Name)
    return "&" + M.text(Storage->Name).str();
  if (S.Is == Symbol::Function)
    return M.text(M.Program.Functions[S.Index].Name).str();
  if (S.Is == Symbol::Derived)
    return llvm::formatv("{0}({1}, {2})", ir::nameOf(S.Op), print(S.Left), print(S.Right));
  return KindNames[S.Is].str() + std::to_string(Shown);
}

std::string Printer::term(Value Shown) const {
  std::vector<std::string> Parts;
  for (const Values::Part &Each : V.parts(Shown))
    Parts.push_back((Each.Amount == 1 ? "" : std::to_string(Each.Amount) + "*") + name(Each.Id));
  if (V.constantPart(Shown) || Parts.empty())
    Parts.push_back(std::to_string(V.constantPart(Shown)));
  return llvm::join(Parts, " + ");
}

std::string Printer::print(Value Shown) const {
  if (Shown <= Unknown)
    return Shown == Absent ? "absent" : "unknown";
  if (V.isTerm(Shown))
    return term(Shown);
  if (const std::optional<Values::Outcome> O = V.asOutcome(Shown))
    return llvm::formatv("{0}, or {1} if call {2} fails", print(O->IfSucceeded), print(O->IfFailed),
                         uint32_t{O->Call});
  std::vector<std::string> Parts;
  for (const Alternative &Each : V.alternatives(Shown))
    Parts.push_back(print(Each.Is) + " if " + print(Each.When));
  return "{" + llvm::join(Parts, "; ") + "}";
}

/// The literals on one sum narrow it to one range.
std::string Printer::conjunction(llvm::ArrayRef<Guards::Literal> Literals) const {
  std::vector<std::string> Parts;
  std::map<Value, Range> Ranges;
  for (const auto &[Tested, Holds] : llvm::reverse(Literals)) {
    if (const auto [Sum, Limit] = V.comparison(Tested); !V.isTerm(Sum))
      Parts.push_back((Holds ? "guess#" : "!guess#") + std::to_string(Tested));
    else if (Holds)
      Ranges[Sum].High = std::min(Ranges[Sum].High, Limit - 1);
    else
      Ranges[Sum].Low = std::max(Ranges[Sum].Low, Limit);
  }
  for (const auto &[Sum, Within] : Ranges) {
    if (Within.Low == Within.High) {
      Parts.push_back(term(Sum) + " == " + std::to_string(Within.Low));
      continue;
    }
    if (Within.Low > -Range::Far)
      Parts.push_back(term(Sum) + " > " + std::to_string(Within.Low - 1));
    if (Within.High < Range::Far)
      Parts.push_back(term(Sum) + " < " + std::to_string(Within.High + 1));
  }
  return llvm::join(Parts, " && ");
}

std::string Printer::print(Guard Shown) const {
  if (Shown <= Always)
    return Shown == Always ? "always" : "never";
  std::vector<std::string> Conjunctions;
  M.G.forEachConjunction(Shown, [&](llvm::ArrayRef<Guards::Literal> Literals) {
    const bool HasRoom = Conjunctions.size() < MostConjunctions;
    Conjunctions.push_back(HasRoom ? conjunction(Literals) : "...");
    return HasRoom;
  });
  return llvm::join(Conjunctions, " || ");
}

std::string Printer::print(CellId Shown) const {
  const Cell &C = M.cell(Shown);
  if (C.Is == Cell::OfFact) {
    std::vector<std::string> Subjects;
    if (C.Owner)
      Subjects.push_back(name(C.Owner));
    if (C.Offset)
      Subjects.push_back(C.namesSymbol() ? name(static_cast<Sym>(C.Offset))
                                         : std::to_string(C.Offset));
    return (C.Holds->Name + "(" + llvm::join(Subjects, ", ") + ")").str();
  }
  std::string Place = name(C.Owner);
  Place = Place.starts_with("&") ? Place.substr(1) : "*" + Place;
  if (C.Is == Cell::Fill)
    return Place + "[...]";
  if (C.Variable)
    return Place + "[+" + term(C.Variable) + " + " + std::to_string(C.Offset) + "]";
  return C.Offset ? Place + "[+" + std::to_string(C.Offset) + "]" : Place;
}

} // namespace cllint::symbolic
