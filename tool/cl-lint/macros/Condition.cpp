#include "macros/Condition.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

/// Macros that expand to each other are cut off here.
constexpr unsigned MostExpansions = 64;

bool isIdentifier(StringRef Token) {
  return !Token.empty() && (llvm::isAlpha(Token.front()) || Token.front() == '_');
}

int precedenceOf(StringRef Operator) {
  static constexpr StringRef Levels[] = {" || ",    " && ",        " | ",     " ^ ",   " & ",
                                         " == != ", " < > <= >= ", " << >> ", " + - ", " * / % "};
  for (const auto &[Level, Operators] : llvm::enumerate(Levels))
    if (!Operator.empty() && llvm::is_contained(llvm::split(Operators, ' '), Operator))
      return static_cast<int>(Level) + 1;
  return 0;
}

int64_t apply(StringRef Operator, int64_t Left, int64_t Right) {
  // Unsigned arithmetic wraps.
  const uint64_t A = Left, B = Right;
  if (Operator == "/" || Operator == "%")
    return Right <= 0 ? 0 : Operator == "/" ? Left / Right : Left % Right;
  return static_cast<int64_t>(llvm::StringSwitch<uint64_t>(Operator)
                                  .Case("||", A || B)
                                  .Case("&&", A && B)
                                  .Case("|", A | B)
                                  .Case("^", A ^ B)
                                  .Case("&", A & B)
                                  .Case("==", A == B)
                                  .Case("!=", A != B)
                                  .Case("<", Left < Right)
                                  .Case(">", Left > Right)
                                  .Case("<=", Left <= Right)
                                  .Case(">=", Left >= Right)
                                  .Case("<<", A << (B % 64))
                                  .Case(">>", A >> (B % 64))
                                  .Case("+", A + B)
                                  .Case("-", A - B)
                                  .Default(A * B));
}

class Evaluator {
public:
  Evaluator(StringRef Text, MacroLookup ValueOf, unsigned &Expansions)
      : Rest(Text), ValueOf(ValueOf), Expansions(Expansions) {}

  int64_t expression() {
    const int64_t Test = binary(1);
    if (!accept("?"))
      return Test;
    const int64_t Then = expression();
    accept(":");
    const int64_t Otherwise = expression();
    return Test ? Then : Otherwise;
  }

private:
  StringRef peek() const { return Rest.split(' ').first; }
  StringRef take() { return std::exchange(Rest, Rest.split(' ').second).split(' ').first; }
  bool accept(StringRef Token) { return peek() == Token && !take().empty(); }

  int64_t binary(int Least) {
    int64_t Left = operand();
    for (int Level = 0; (Level = precedenceOf(peek())) >= Least;) {
      const StringRef Operator = take();
      Left = apply(Operator, Left, binary(Level + 1));
    }
    return Left;
  }

  int64_t operand() {
    const StringRef Token = take();
    if (Token == "(") {
      const int64_t Inner = expression();
      accept(")");
      return Inner;
    }
    if (Token == "defined") {
      const bool Opens = accept("("), IsDefined = ValueOf(take()).has_value();
      if (Opens)
        accept(")");
      return IsDefined;
    }
    if (Token == "!" || Token == "~")
      return Token == "!" ? !operand() : ~operand();
    if (Token == "-" || Token == "+")
      return apply(Token, 0, operand());
    return isIdentifier(Token) ? name(Token) : numberIn(Token).value_or(0);
  }

  int64_t name(StringRef Token) {
    if (accept("(")) {
      for (int Depth = 1; Depth && !Rest.empty(); take())
        Depth += (peek() == "(") - (peek() == ")");
      return 0;
    }
    const std::optional<StringRef> Value = ValueOf(Token);
    return Value && ++Expansions < MostExpansions
               ? Evaluator(*Value, ValueOf, Expansions).expression()
               : Token == "true";
  }

  StringRef Rest;
  const MacroLookup ValueOf;
  unsigned &Expansions;
};

/// Splits at an operator that is outside all parentheses.
llvm::SmallVector<StringRef, 2> operandsOf(StringRef Text, StringRef Operator) {
  llvm::SmallVector<StringRef, 2> Parts;
  const char *Start = Text.begin();
  int Depth = 0;
  for (const StringRef Token : llvm::split(Text, ' ')) {
    if (!Depth && Token == Operator)
      Parts.push_back(StringRef(Start, Token.begin() - Start).trim()), Start = Token.end();
    Depth += (Token == "(") - (Token == ")");
  }
  Parts.push_back(StringRef(Start, Text.end() - Start).trim());
  return Parts;
}

/// True if no binary operator is outside its parentheses.
bool isOneOperand(StringRef Text) {
  int Depth = 0;
  return llvm::none_of(llvm::split(Text, ' '), [&](StringRef Token) {
    Depth += (Token == "(") - (Token == ")");
    return !Depth && (precedenceOf(Token) || Token == "?");
  });
}

} // namespace

bool holds(StringRef Condition, MacroLookup ValueOf) {
  unsigned Expansions = 0;
  return Evaluator(Condition, ValueOf, Expansions).expression();
}

llvm::SmallVector<Obstacle, 2> obstacles(StringRef Condition, bool Wanted, MacroLookup ValueOf) {
  if (holds(Condition, ValueOf) == Wanted)
    return {};
  for (const StringRef Operator : {"||", "&&"}) {
    const auto Parts = operandsOf(Condition, Operator);
    if (Parts.size() == 1)
      continue;
    const bool NeedsAll = Wanted == (Operator == "&&");
    llvm::SmallVector<Obstacle, 2> Found;
    for (const StringRef Part : Parts)
      if (!NeedsAll || Found.empty())
        Found.append(obstacles(Part, Wanted, ValueOf));
    return Found;
  }
  if (isOneOperand(Condition) && Condition.consume_front("! "))
    return obstacles(Condition, !Wanted, ValueOf);
  if (isOneOperand(Condition) && Condition.consume_front("( "))
    return obstacles(Condition.rsplit(" )").first, Wanted, ValueOf);
  return {{Condition, Wanted}};
}

llvm::SmallVector<StringRef, 4> macrosNamedIn(StringRef Condition, MacroLookup ValueOf) {
  llvm::SmallVector<StringRef, 4> Names;
  const auto Add = [&](StringRef Text) {
    for (const StringRef Token : llvm::split(Text, ' '))
      if (isIdentifier(Token) && Token != "defined" && !llvm::is_contained(Names, Token))
        Names.push_back(Token);
  };
  Add(Condition);
  for (size_t At = 0; ValueOf && At < std::min<size_t>(Names.size(), MostExpansions); ++At)
    Add(ValueOf(Names[At]).value_or(""));
  return Names;
}

std::optional<int64_t> numberIn(StringRef Token) {
  uint64_t Value = 0;
  return Token.rtrim("uUlL").getAsInteger(0, Value) ? std::nullopt
                                                    : std::optional(static_cast<int64_t>(Value));
}

} // namespace cllint::tool
